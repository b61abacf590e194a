"""Telegram's Bot API: reading its updates and making our calls."""
