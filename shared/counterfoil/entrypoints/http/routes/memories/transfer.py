"""Export, and import of an export."""

from counterfoil.domain.principal import Permission
from counterfoil.entrypoints.http.routing import Router
from counterfoil.features.context import RequestContext
from counterfoil.features.governance.write_policy import WRITE_POLICY_ERRORS
from counterfoil.features.memories import transfer
from counterfoil.features.memories.batch import BatchAccepted

routes = Router("Memories")


@routes.declare("GET", "/v1/memories/export", Permission.EXPORT)
def export_memories(ctx: RequestContext, query: transfer.ExportQuery) -> transfer.MemoryExport:
    """Export memories, a page at a time.

    Ready and pending ones alike. Follow `next_cursor` until it is null.
    """
    return transfer.export_memories(ctx, query)


@routes.declare(
    "POST",
    "/v1/memories/import",
    Permission.WRITE,
    statuses=(202,),
    refusals=WRITE_POLICY_ERRORS,
    repeats="by_use_case",
)
def import_memories(ctx: RequestContext, body: transfer.ImportIn) -> BatchAccepted:
    """Import a page of an export.

    It answers as a batch does. Sending a page again stores nothing twice.
    """
    return transfer.import_page(ctx, body)
