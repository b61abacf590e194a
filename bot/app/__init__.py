"""The application: its ports, what it stores, the one transaction, and dispatch to the features."""
