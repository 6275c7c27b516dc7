"""A memory that has been asked for and not yet stored."""

from dataclasses import dataclass

from counterfoil.access.callers import Caller
from counterfoil.access.records import Namespace
from counterfoil.errors import CounterfoilError
from counterfoil.memories.fields import MemoryIn
from counterfoil.redaction import Kind


@dataclass(frozen=True)
class Draft:
    fields: MemoryIn
    namespace: Namespace
    speaker: str | None = None
    """Left out, it is taken from a leading `Name:` in the content."""
    origin: str | None = None
    """A digest of where it came from. While a live memory has this origin, the draft is its duplicate."""
    redacted: tuple[Kind, ...] = ()
    """Set by the guard: the kinds that it took out."""
    approval_id: str | None = None
    """Set by the guard: the approval that let it in."""

    @property
    def facts(self) -> dict[str, object]:
        """What the guard did, for the receipt."""
        facts = {"redacted": list(self.redacted), "approval_id": self.approval_id}
        return {name: value for name, value in facts.items() if value}


def draft_or_refusal(caller: Caller, fields: MemoryIn | CounterfoilError) -> Draft | CounterfoilError:
    """For one of many, where a wrong one must not stop the others."""
    if isinstance(fields, CounterfoilError):
        return fields
    try:
        return Draft(fields, caller.namespace(fields.namespace))
    except CounterfoilError as refusal:
        return refusal
