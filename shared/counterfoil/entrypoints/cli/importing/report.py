"""What an import did, and what it left out."""

from collections import defaultdict
from dataclasses import asdict, dataclass, field

from counterfoil.entrypoints.cli.client.failures import Exit, Failed
from counterfoil.entrypoints.cli.client.output import note, one_line, print_json, say

_NAMES_SHOWN = 20


@dataclass(frozen=True)
class Skip:
    name: str
    code: str
    reason: str
    on_purpose: bool = False
    """Nobody would want it imported, so it does not change the exit code."""


@dataclass
class Report:
    imported: int = 0
    duplicates: int = 0
    skipped: list[Skip] = field(default_factory=list)
    stopped_by: Failed | None = None

    @property
    def exit_code(self) -> int:
        if self.stopped_by:
            return self.stopped_by.exit_code
        codes = {skip.code for skip in self.skipped if not skip.on_purpose}
        if codes == {"approval_required"}:
            return Exit.AWAITS_APPROVAL
        return Exit.INCOMPLETE if codes else 0

    def show(self, as_json: bool) -> None:
        if as_json:
            error = {"error": self.stopped_by.as_json} if self.stopped_by else {}
            skipped = list(map(asdict, self.skipped))
            print_json({"imported": self.imported, "duplicates": self.duplicates, "skipped": skipped, **error})
        elif self.imported or self.duplicates or self.skipped or not self.stopped_by:
            self._show_as_text()
        if self.stopped_by:
            note(f"counterfoil: {self.stopped_by.message}")

    def _show_as_text(self) -> None:
        say(f"{self.imported} imported, {self.duplicates} there already, {len(self.skipped)} skipped.", bold=True)
        by_reason = defaultdict(list)
        for skip in self.skipped:
            by_reason[skip.reason].append(skip.name)
        for reason, names in by_reason.items():
            say(f"\n{one_line(reason)}")
            for name in names[:_NAMES_SHOWN]:
                say(f"  {one_line(name)}")
            if len(names) > _NAMES_SHOWN:
                say(f"  and {len(names) - _NAMES_SHOWN} more, which --json lists")
