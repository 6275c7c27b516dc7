"""Turns a file's bytes into text to remember."""

from counterfoil.documents.limits import MAX_FILE_BYTES
from counterfoil.documents.reading import Document, read_document

__all__ = ["MAX_FILE_BYTES", "Document", "read_document"]
