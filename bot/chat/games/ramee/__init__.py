"""The words and buttons with which Ramee is played in a chat."""
