"""Carries tasks from the table to whatever does them. Messages hold only keys, and any of them may be lost or repeated."""
