"""Carries tasks from the table to whatever does them. Messages hold only keys, and may be lost or repeated."""
