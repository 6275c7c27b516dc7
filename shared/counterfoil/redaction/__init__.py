"""Takes emails, phone, card and IBAN numbers, and secrets out of text and metadata.

The finders, in `text` and `metadata`, are slow to import, so only what names their results is offered here.
"""

from counterfoil.redaction.kinds import KINDS, MARKER, Kind, Redacted

__all__ = ["KINDS", "MARKER", "Kind", "Redacted"]
