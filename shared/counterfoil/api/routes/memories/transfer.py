"""Export, and import of an export."""

from counterfoil.access.permissions import Permission
from counterfoil.api.routing import Routes
from counterfoil.api.visits import Call
from counterfoil.control.guard import GUARD_REFUSALS
from counterfoil.memories.reading import exporting
from counterfoil.memories.writing import importing
from counterfoil.memories.writing.batches import BatchAccepted

routes = Routes("Memories")


@routes.declare("GET", "/v1/memories/export", Permission.EXPORT)
def export_memories(call: Call, query: exporting.ExportQuery) -> exporting.MemoryExport:
    """Export memories, a page at a time.

    Ready and pending ones alike. Follow `next_cursor` until it is null.
    """
    return exporting.export_memories(call.services, call.caller, query)


@routes.declare(
    "POST", "/v1/memories/import", Permission.WRITE, statuses=(202,), refusals=GUARD_REFUSALS, repeats="by_use_case"
)
def import_memories(call: Call, body: importing.ImportIn) -> BatchAccepted:
    """Import a page of an export.

    It answers as a batch does. Sending a page again stores nothing twice.
    """
    return importing.import_page(call.services, call.caller, body)
