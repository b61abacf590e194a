"""The table as Telegram messages: commands and buttons in, screens out, and their delivery."""
