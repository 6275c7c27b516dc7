"""Add, read, update, forget and erase memories."""
