"""SMS Gateway for Android, in local mode. Nothing here knows about the game."""
