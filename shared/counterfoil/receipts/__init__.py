"""Receipts, and the signed Merkle log that lets anyone verify them."""
