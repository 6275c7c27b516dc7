"""Memory for AI agents that can prove what it did."""
