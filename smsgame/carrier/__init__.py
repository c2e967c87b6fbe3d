"""The only code that uses the twilio SDK. Nothing here knows about the game."""
