"""A workspace's usage figures."""

from dataclasses import dataclass
from datetime import date

from pydantic import Field

from counterfoil.domain.schemas import ResponseBody


class DayUsage(ResponseBody):
    date: date
    writes: int = 0
    updates: int = 0
    searches: int = 0
    deletes: int = 0


class Usage(ResponseBody):
    month: str = Field(description="The calendar month in UTC, as `2027-01`.")
    monthly_actions: int = Field(description="Writes, updates and searches in that month.")
    stored_memories: int = Field(description="Active memories.")
    days: list[DayUsage] = Field(description="One for each day in UTC, ending today.")


@dataclass(frozen=True, slots=True)
class Meter:
    """The usage that plan limits are checked against."""

    monthly_actions: int
    stored_memories: int
