"""The one way to reach a URL that a user gave, for imports and for webhooks."""
