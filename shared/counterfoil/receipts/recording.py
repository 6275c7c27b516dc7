"""Nothing is stored or returned unless its receipt is."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar

from counterfoil.errors import outage_documented_as
from counterfoil.services import Services
from counterfoil.storage.items import Write
from counterfoil.storage.transactions import merged
from counterfoil.timing import timed

_riders: ContextVar[Sequence[Write]] = ContextVar("riders", default=())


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
    with outage_documented_as(outage_code, "The receipt could not be recorded."), timed("receipts"):
        services.table.transact(merged([*writes, *_riders.get()]))
    _riders.set(())
