"""The sandbox is a local stand-in for Telegram, with a web page for its chats. It is not in the Lambda."""
