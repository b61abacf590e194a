"""The words and buttons with which Thirteen is played in a chat."""
