"""Deleting many memories."""

from counterfoil.domain.principal import Permission
from counterfoil.entrypoints.http.routing import Router
from counterfoil.features.context import RequestContext
from counterfoil.features.memories.bulk_delete import BulkDeleted, BulkDeleteIn, bulk_delete

routes = Router("Memories")


@routes.declare("POST", "/v1/memories/bulk-delete", Permission.WRITE, repeats="by_use_case")
def delete_many_memories(ctx: RequestContext, body: BulkDeleteIn) -> BulkDeleted:
    """Delete up to 1,000 memories.

    The first call asks a person, and answers 409 `approval_required`. Once approved, repeat it for the same ids with
    `approval_receipt_id`. Each delete is soft, and has its own receipt.
    """
    return bulk_delete(ctx, body)
