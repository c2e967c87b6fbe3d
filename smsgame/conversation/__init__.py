"""What a text means, and what we say back, as data. Pure, and without a word of English."""
