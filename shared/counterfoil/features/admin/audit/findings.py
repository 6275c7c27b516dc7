"""What an audit reports, and how it reads records that may have been tampered with."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Literal, NamedTuple

from pydantic import BaseModel, computed_field

from counterfoil.ports.table import Item
from counterfoil.storage.repository import R

Subject = Literal["receipt", "memory", "log", "checkpoint"]
Harm = Literal["altered", "dropped", "added", "hidden", "rolled_back", "resurrected"]

_MAX_FINDINGS = 1000


class Finding(NamedTuple):
    subject: Subject
    id: str
    problem: Harm
    detail: str


class Report(BaseModel):
    workspace_id: str
    log_size: int = 0
    receipts: int = 0
    memories: int = 0
    verifier_keys: list[str] = []
    """Each key that has signed the log, oldest first."""
    findings: list[dict[str, str]] = []
    truncated: bool = False

    @computed_field  # type: ignore[prop-decorator]
    @property
    def ok(self) -> bool:
        return not self.findings

    def note(self, findings: Iterable[Finding]) -> None:
        """Keeps the first finding about each thing, since later ones follow from it."""
        for finding in findings:
            if len(self.findings) == _MAX_FINDINGS:
                self.truncated = True
            elif not any((each["subject"], each["id"]) == finding[:2] for each in self.findings):
                self.findings.append(finding._asdict())


def readable(kind: type[R], item: Item | None) -> R | None:
    with suppress(ValueError):
        return kind.of(item) if item else None
    return None
