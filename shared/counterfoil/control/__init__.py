"""What stands between a request and a write."""
