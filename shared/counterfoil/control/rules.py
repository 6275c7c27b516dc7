"""Write rules: patterns that refuse a write, or have a person asked first."""

from collections.abc import Sequence
from typing import Literal

from pydantic import ConfigDict, Field

from counterfoil.control.patterns import Candidate, Pattern
from counterfoil.errors import Forbidden
from counterfoil.shapes import Body


class WriteRule(Body):
    model_config = ConfigDict(extra="forbid")

    match: Pattern = Field(description="An empty one matches every write.")
    action: Literal["ask", "deny"]


def asks_about(rules: Sequence[WriteRule], forms: Sequence[Candidate]) -> bool:
    """Whether a rule asks about any of these forms of one draft. Raises if a rule denies one, whatever their order."""
    matched = {number: rule.action for number, rule in enumerate(rules) if any(map(rule.match.matches, forms))}
    for number, action in matched.items():
        if action == "deny":
            raise Forbidden("write_denied", "A write rule of this workspace refuses this memory.", rule=number)
    return bool(matched)
