"""Receipts and their bundles."""

from pydantic import Field

from counterfoil.domain.drafts import ScopeQuery
from counterfoil.domain.errors import Conflict
from counterfoil.domain.principal import Permission
from counterfoil.domain.schemas import Page
from counterfoil.entrypoints.http.routing import Router
from counterfoil.features.context import RequestContext
from counterfoil.features.receipts import proofs, queries
from counterfoil.features.receipts.bundles import Bundle, OpenedBundle

routes = Router("Receipts")


class BundleQuery(ScopeQuery):
    opening: bool = Field(default=False, description="Also give the memory's text, and the salt that ties it in.")


@routes.declare("GET", "/v1/receipts", Permission.READ)
def list_receipts(ctx: RequestContext, query: queries.ReceiptsQuery) -> Page[queries.ReceiptView]:
    """List receipts, newest first.

    A key sees a receipt only if it is bound to all of its namespaces. A page may be short and still have a cursor.
    """
    return queries.list_receipts(ctx, query)


@routes.declare("GET", "/v1/receipts/{receipt_id}", Permission.READ)
def get_receipt(ctx: RequestContext, receipt_id: str, query: ScopeQuery) -> queries.ReceiptView:
    """Get a receipt."""
    return queries.get_receipt(ctx, receipt_id, query.scope)


@routes.declare("GET", "/v1/receipts/{receipt_id}/bundle", Permission.READ, refusals=(Conflict,))
def get_bundle(ctx: RequestContext, receipt_id: str, query: BundleQuery) -> Bundle | OpenedBundle:
    """Get a receipt with its proof, to check offline.

    It answers 409 `receipt_not_sealed` until a checkpoint covers the receipt.
    """
    receipt = queries.receipt_in_scope(ctx, receipt_id, query.scope)
    if query.opening:
        return proofs.opened_bundle_of(ctx, receipt, query.scope)
    return proofs.bundle_of(ctx.services.table, receipt)
