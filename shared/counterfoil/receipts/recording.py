"""Nothing is stored or returned unless its receipt is."""

from collections.abc import Sequence

from counterfoil.errors import Unavailable
from counterfoil.services import Services
from counterfoil.storage.items import Write
from counterfoil.storage.transactions import merged
from counterfoil.timing import timed


def commit_recorded(services: Services, writes: Sequence[Write], *, outage_code: str = "receipt_unavailable") -> None:
    """Commits a transaction that holds a receipt."""
    try:
        with timed("receipts"):
            services.table.transact(merged(writes))
    except Unavailable as outage:
        raise Unavailable(outage_code, f"The receipt could not be recorded. {outage.message} Try again.") from outage
