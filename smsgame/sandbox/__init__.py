"""Ways to run the game with no Twilio account. `smsgame serve` imports none of this."""
