"""Takes emails, phone, card and IBAN numbers, and secrets out of text and metadata."""

from counterfoil.redaction.kinds import KINDS, MARKER, Kind, Redacted
from counterfoil.redaction.metadata import redact_json
from counterfoil.redaction.text import redact_text

__all__ = ["KINDS", "MARKER", "Kind", "Redacted", "redact_json", "redact_text"]
