"""Ways to run the game with no real carrier. `smsgame serve` imports none of this."""
