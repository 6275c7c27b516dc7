"""Turns pasted text, files, web pages and chats into memories."""
