"""One function for each command and button. It turns the request into an intent, and words the reply."""
