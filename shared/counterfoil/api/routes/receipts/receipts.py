"""Receipts and their bundles."""

from pydantic import Field

from counterfoil.access.permissions import Permission
from counterfoil.api.routing import Routes
from counterfoil.api.visits import Call
from counterfoil.errors import Conflict
from counterfoil.memories.fields import InScope
from counterfoil.receipts import proving, reading
from counterfoil.receipts.bundles import Bundle, OpenedBundle
from counterfoil.shapes import Page

routes = Routes("Receipts")


class BundleQuery(InScope):
    opening: bool = Field(default=False, description="Also give the memory's text, and the salt that ties it in.")


@routes.declare("GET", "/v1/receipts", Permission.READ)
def list_receipts(call: Call, query: reading.ReceiptsQuery) -> Page[reading.ReceiptView]:
    """List receipts, newest first.

    A key sees a receipt only if it is bound to all of its namespaces. A page may be short and still have a cursor.
    """
    return reading.list_receipts(call.services, call.caller, query)


@routes.declare("GET", "/v1/receipts/{receipt_id}", Permission.READ)
def get_receipt(call: Call, receipt_id: str, query: InScope) -> reading.ReceiptView:
    """Get a receipt."""
    return reading.get_receipt(call.services, call.caller, receipt_id, query.scope)


@routes.declare("GET", "/v1/receipts/{receipt_id}/bundle", Permission.READ, refusals=(Conflict,))
def get_bundle(call: Call, receipt_id: str, query: BundleQuery) -> Bundle | OpenedBundle:
    """Get a receipt with its proof, to check offline.

    It answers 409 `receipt_not_sealed` until a checkpoint covers the receipt.
    """
    receipt = reading.receipt_in_scope(call.services, call.caller, receipt_id, query.scope)
    if query.opening:
        return proving.opened_bundle_of(call.services, call.caller, receipt, query.scope)
    return proving.bundle_of(call.services.table, receipt)
