"""Look up the names behind the ids in receipts and provenance."""

from pydantic import Field

from counterfoil.domain.ids import is_uuid
from counterfoil.domain.schemas import CommaList, QueryParams, ResponseBody
from counterfoil.features.context import RequestContext


class NamesQuery(QueryParams):
    ids: CommaList = Field(min_length=1, max_length=50, description="Ids, separated by commas.")


class Named(ResponseBody):
    id: str
    name: str = Field(description="For a member, their email address.")
    deleted: bool = Field(description="It has been deleted, removed or revoked.")


class Names(ResponseBody):
    data: list[Named]


def get_names(ctx: RequestContext, query: NamesQuery) -> Names:
    found = ctx.store.names.get_many(ctx.workspace_id, filter(is_uuid, query.ids))
    return Names(data=[Named(id=id_, name=name, deleted=deleted) for id_, name, deleted in found])
