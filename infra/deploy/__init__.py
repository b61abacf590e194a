"""These are the tools that build the bot, put it on AWS and look after it. They are not in the Lambda."""
