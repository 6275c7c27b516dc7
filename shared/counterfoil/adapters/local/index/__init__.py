"""The Index port in one process: SQLite FTS5 for terms, and NumPy columns for filters and vectors."""
