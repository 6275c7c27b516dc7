"""Import files, web pages and conversations."""
