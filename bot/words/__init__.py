"""What the chat and the table page both say to players, and its translations."""
