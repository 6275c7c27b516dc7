"""Text as a search sees it: terms, passages, phrases and tokens."""
