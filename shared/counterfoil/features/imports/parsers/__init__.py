"""Turns a file's bytes into text to remember."""

from counterfoil.domain.file_limits import MAX_FILE_BYTES
from counterfoil.features.imports.parsers.reading import Document, read_document

__all__ = ["MAX_FILE_BYTES", "Document", "read_document"]
