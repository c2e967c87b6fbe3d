"""Who sits where, whom the game waits for, and who is told what. Pure, given `now`."""
