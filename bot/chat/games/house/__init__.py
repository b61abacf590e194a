"""The words and buttons with which House Thirteen is played in a chat."""
