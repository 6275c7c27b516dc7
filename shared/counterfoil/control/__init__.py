"""What stands between a request and a write: the guard, approvals, rules, plans, rate limits and idempotency."""
