"""The store's adapters: DynamoDB and SQLite."""
