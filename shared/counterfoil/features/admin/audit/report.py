"""What an audit reports."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from pydantic import BaseModel, computed_field

Subject = Literal["receipt", "memory", "log", "checkpoint", "settings", "namespace", "member", "key"]
Problem = Literal["altered", "dropped", "added", "hidden", "rolled_back", "resurrected"]

_MAX_FINDINGS = 1000


class Finding(NamedTuple):
    subject: Subject
    id: str
    problem: Problem
    detail: str


class Report(BaseModel):
    """The result of auditing one workspace."""

    workspace_id: str
    log_size: int = 0
    receipts: int = 0
    memories: int = 0
    verifier_keys: list[str] = []
    """Each key that has signed the log, oldest first."""
    findings: list[dict[str, str]] = []
    truncated: bool = False
    unchecked: list[str] = []
    """What its receipts are too old to vouch for."""

    @computed_field  # type: ignore[prop-decorator]
    @property
    def ok(self) -> bool:
        return not self.findings

    def add(self, findings: Iterable[Finding]) -> None:
        """Keep the first finding about each thing, since later ones follow from it."""
        for finding in findings:
            if len(self.findings) == _MAX_FINDINGS:
                self.truncated = True
            elif not any((known["subject"], known["id"]) == finding[:2] for known in self.findings):
                self.findings.append(finding._asdict())
