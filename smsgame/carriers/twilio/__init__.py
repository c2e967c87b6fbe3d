"""Twilio, through its SDK. Nothing here knows about the game."""
