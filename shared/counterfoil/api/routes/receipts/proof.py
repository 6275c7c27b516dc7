"""Receipts by hash, as `agentics proof` asks for them."""

from typing import Annotated

from pydantic import Field, StringConstraints

from counterfoil.access.permissions import Permission
from counterfoil.api.routing import Routes
from counterfoil.api.visits import Call
from counterfoil.errors import Conflict, NotFound
from counterfoil.receipts.bundles import Bundle, Verification, verify_bundle
from counterfoil.receipts.log import verifier_key_of
from counterfoil.receipts.proving import bundle_of, receipt_with_hash
from counterfoil.shapes import Query

routes = Routes("Receipts")


class ByHash(Query):
    hash: Annotated[str, StringConstraints(strip_whitespace=True, to_lower=True, pattern=r"^[0-9a-fA-F]{64}$")] = Field(
        description="A `receipt_hash`."
    )


@routes.declare("GET", "/api/proof/bundle", Permission.READ, refusals=(NotFound, Conflict))
def get_bundle_by_hash(call: Call, query: ByHash) -> Bundle:
    """Get a bundle by its receipt's hash."""
    return bundle_of(call.services.table, receipt_with_hash(call.services, call.caller, query.hash))


@routes.declare("GET", "/api/proof/verify", Permission.READ, refusals=(NotFound, Conflict))
def verify_receipt(call: Call, query: ByHash) -> Verification:
    """Have the server check a receipt against its log.

    This takes the server's word. `counterfoil verify` makes the same checks offline.
    """
    return verify_bundle(get_bundle_by_hash(call, query), verifier_key_of(call.services, call.caller.workspace.id))
