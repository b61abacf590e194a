"""Getting the bot onto AWS. None of this goes into the Lambda zip."""
