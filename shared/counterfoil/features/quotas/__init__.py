"""Rate limits and plan limits."""
