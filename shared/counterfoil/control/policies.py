"""The shapes of what an owner or the operator may set on a workspace."""

from typing import Annotated, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from counterfoil.redaction.kinds import Kind
from counterfoil.shapes import few_keys

SensitiveMode = Literal["redact", "reject", "keep"]
SensitiveOverride = SensitiveMode | Annotated[dict[Kind, SensitiveMode], BeforeValidator(few_keys)]
"""A namespace's own mode: for every kind, or kind by kind."""

_LARGEST = 10**15

_Allowance = Annotated[int | None, Field(ge=0, le=_LARGEST)]
_PerMinute = Annotated[int | None, Field(ge=1, le=_LARGEST)]


class _Figures(BaseModel):
    model_config = ConfigDict(strict=True, frozen=True, extra="forbid", defer_build=True)

    _few_keys = model_validator(mode="before")(few_keys)


class Limits(_Figures):
    """Null is unlimited."""

    monthly_actions: _Allowance = None
    stored_memories: _Allowance = None

    def within(self, other: "Limits") -> "Limits":
        """The lower of each figure."""
        pairs = {name: (own, getattr(other, name)) for name, own in self}
        return Limits(**{name: min({*pair} - {None}, default=None) for name, pair in pairs.items()})


class RateOverrides(_Figures):
    """The operator's figures for one workspace, per minute. Null leaves the deployment's setting."""

    requests: _PerMinute = None
    writes: _PerMinute = None
    searches: _PerMinute = None
