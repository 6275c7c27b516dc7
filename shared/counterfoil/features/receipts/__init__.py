"""Seal receipts into a signed Merkle log, and prove them."""
