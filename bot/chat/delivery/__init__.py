"""Making the chat show what is stored: what has been sent, and which call comes next."""
