"""Nothing is stored or returned unless its receipt is."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar

from counterfoil.errors import outage_documented_as
from counterfoil.services import Services
from counterfoil.storage.items import ConditionFailed, Write
from counterfoil.storage.transactions import merged
from counterfoil.timing import timed

_riders: ContextVar[Sequence[Write]] = ContextVar("riders", default=())


class RiderRefused(Exception):
    """A write given to `along_with` failed its condition. The use case cannot mend that by trying again."""


@contextmanager
def along_with(writes: Sequence[Write]) -> Iterator[None]:
    """The first change that is recorded within commits these too, though its use case knows nothing of them."""
    token = _riders.set(writes)
    try:
        yield
    finally:
        _riders.reset(token)


def commit_recorded(services: Services, writes: Sequence[Write], *, outage_code: str = "receipt_unavailable") -> None:
    """Commits a transaction that holds a receipt."""
    riders = _riders.get()
    try:
        with outage_documented_as(outage_code, "The receipt could not be recorded."), timed("receipts"):
            services.table.transact(merged([*writes, *riders]))
    except ConditionFailed as failure:
        if any(rider.key in failure.keys for rider in riders):
            raise RiderRefused from None
        raise
    _riders.set(())
