"""What a chat remembers from game to game: standings, records of deals, and who wants to be called."""
