"""Measures redaction: what it catches, what it changes by mistake, and what it costs."""
