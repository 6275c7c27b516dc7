"""Deleting many memories."""

from counterfoil.access.permissions import Permission
from counterfoil.api.routing import Routes
from counterfoil.api.visits import Call
from counterfoil.control.bulk_delete import BulkDeleted, BulkDeleteIn, bulk_delete

routes = Routes("Memories")


@routes.declare("POST", "/v1/memories/bulk-delete", Permission.WRITE, repeats="by_use_case")
def delete_many_memories(call: Call, body: BulkDeleteIn) -> BulkDeleted:
    """Delete up to 1,000 memories.

    The first call asks a person, and answers 409 `approval_required`. Once approved, repeat it for the same ids with
    `approval_receipt_id`. Each delete is soft, and has its own receipt.
    """
    return bulk_delete(call.services, call.caller, body)
