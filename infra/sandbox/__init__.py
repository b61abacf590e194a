"""A local Telegram, and a page that shows its chats. Never part of the Lambda."""
