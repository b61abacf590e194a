"""All that touches the world: Telegram, storage, alarms, the command line and deployment."""
