"""The rules of the games, and computer players. No I/O, no clock and no words for players."""
