"""Reading texts and writing them. Pure, and sees one seat's knowledge at a time."""
