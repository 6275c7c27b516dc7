"""Rate limits, counted in the table by the clock's minute, so that they hold across processes."""

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Literal, NamedTuple, TypeVar

from counterfoil.common.observability import logger, timed
from counterfoil.domain.errors import RateLimited, Unavailable
from counterfoil.domain.identity import RateOverrides, network_of
from counterfoil.domain.ids import digest
from counterfoil.features.context import Services
from counterfoil.ports.table import Add, Key

T = TypeVar("T")

_WINDOW_SECONDS = 60
_NO_OVERRIDES = RateOverrides()


class _Limit(NamedTuple):
    name: str
    per: Literal["address", "workspace"]
    figure: int
    is_override: bool = False

    def refusal(self, needed: int, retry_after: int) -> RateLimited:
        what = self.name.replace("b_", "B-style ").replace("_", " ")
        remedy = "`counterfoil workspace update`"
        if not self.is_override:
            remedy = f"COUNTERFOIL_RATE_{self.name.upper()}, or for one workspace with {remedy}"
        advice = f"Try again in {retry_after} s."
        if needed > self.figure:
            advice = f"This batch of {needed} is larger than the whole allowance, so waiting cannot help: split it."
        return RateLimited(
            "rate_limited",
            f"The limit is {self.figure} {what} a minute per {self.per}. {advice}"
            f" The operator raises it with {remedy}.",
            retry_after=retry_after,
            limit_name=self.name,
            limit=self.figure,
            per=self.per,
            batch_too_large=needed > self.figure,
        )


@dataclass
class TableRateLimiter:
    """One request's account. Each amount is a total for the request, so a step that is retried pays once."""

    services: Services | None = None
    """None where nothing is limited."""
    address: str = ""
    workspace_id: str | None = None
    """None until the credential has proved good."""
    overrides: RateOverrides = _NO_OVERRIDES
    is_xmemo: bool = False
    _owed: Counter[_Limit] = field(default_factory=Counter)
    _paid: Counter[_Limit] = field(default_factory=Counter)

    def add_request(self, *, by_key: bool = False, for_webhooks: bool = False) -> None:
        if not self.services:
            return
        settings, own = self.services.settings, self.overrides
        if by_key and own != _NO_OVERRIDES:
            # Without a figure of their own, requests must not be what stops the writes and searches that were granted.
            room = settings.rate_requests + (own.writes or 0) + (own.searches or 0)
            self._owed[_Limit("requests", "workspace", own.requests or room, is_override=True)] = 1
            return
        self._owed[_Limit("requests", "address", settings.rate_requests)] = 1
        if for_webhooks:
            self._owed[_Limit("webhook_requests", "address", settings.rate_webhook_requests)] = 1

    def add_cost(self, *, writes: int = 0, searches: int = 0, reads: int = 0) -> None:
        """Notes what `enforce` will count. Only B limits reads, together with its searches."""
        self._owe("writes", "writes", writes)
        self._owe("searches", "searches", searches)
        if self.is_xmemo:
            self._owe("b_writes", "writes", writes)
            self._owe("b_reads", "searches", searches or reads)

    def fork(self) -> "TableRateLimiter":
        return TableRateLimiter(self.services, self.address, self.workspace_id, self.overrides, self.is_xmemo)

    def charge(self, *, writes: int = 0, searches: int = 0) -> None:
        self.add_cost(writes=writes, searches=searches)
        self.enforce()

    def enforce_during(self, read: Callable[[], T]) -> T:
        """The result of a read, with the counting done in the same round trip."""
        if not self.services or not self._owed - self._paid:
            return read()
        results: list[Any] = self.services.gather(self.enforce, read)
        result: T = results[1]
        return result

    def enforce(self) -> None:
        """Counts what is owed. Past a limit it raises, and gives back what the workspace was charged."""
        due = self._owed - self._paid
        if not self.services or not due:
            return
        with timed("limits"):
            minute, second = divmod(int(self.services.now().timestamp()), _WINDOW_SECONDS)
            self._paid |= self._owed
            counts = self._count(self.services, minute, due)
            passed = [limit for limit in due if counts.get((limit.per, limit.name), 0) > limit.figure]
            if not passed:
                return
            refund = {limit: -paid for limit, paid in self._paid.items() if limit.per == "workspace"}
            self._count(self.services, minute, refund)
        worst = max(passed, key=lambda limit: self._owed[limit] > limit.figure)
        raise worst.refusal(self._owed[worst], _WINDOW_SECONDS - second)

    def _owe(self, name: str, override: str, amount: int) -> None:
        if self.services and amount:
            own = getattr(self.overrides, override)
            figure = own or getattr(self.services.settings, f"rate_{name}")
            limit = _Limit(name, "workspace", figure, is_override=own is not None)
            self._owed[limit] = max(self._owed[limit], amount)

    def _count(self, services: Services, minute: int, amounts: dict[_Limit, int]) -> dict[tuple[str, str], int]:
        grouped: defaultdict[str, dict[str, int]] = defaultdict(dict)
        for limit, amount in amounts.items():
            grouped[limit.per][limit.name] = amount
        additions = [
            Add(Key(f"rate#{self._counted_as(per)}", str(minute)), some, (minute + 2) * _WINDOW_SECONDS)
            for per, some in grouped.items()
        ]
        try:
            totals = services.gather(*(partial(services.table.add, addition) for addition in additions))
        except Unavailable as outage:
            # A counter that is down must not take reads with it. A write then fails on its own receipt.
            logger.warning("A request went uncounted", reason=outage.code)
            return {}
        return {(per, name): total[name] for per, total in zip(grouped, totals, strict=True) for name in grouped[per]}

    def _counted_as(self, per: str) -> str | None:
        return self.workspace_id if per == "workspace" else digest(network_of(self.address))
