"""What exists only for clients of the XMemo API."""
