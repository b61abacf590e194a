"""The HTTP requests and queue messages that reach the Lambda."""
