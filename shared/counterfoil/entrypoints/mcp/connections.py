"""Who is calling, and the project that the address binds them to."""

from dataclasses import dataclass, replace

from pydantic import ConfigDict, Field

from counterfoil.domain.errors import Forbidden
from counterfoil.domain.schemas import Label, QueryParams
from counterfoil.entrypoints.mcp.wire import Json
from counterfoil.features.context import RequestContext


class Binding(QueryParams):
    # A misspelt `scope` must not leave a connection unbound.
    model_config = ConfigDict(extra="forbid")

    namespace: Label | None = Field(default=None, description="An id or a name. Every tool keeps to it.")
    scope: Label | None = Field(default=None, description="Every tool keeps to it.")


@dataclass(frozen=True)
class Connection:
    ctx: RequestContext
    fixed: dict[str, str]
    """The arguments that the address gives, which a model neither sees nor changes."""

    def bound(self, arguments: Json) -> Json:
        for name, value in self.fixed.items():
            given = arguments.get(name)
            if given not in (None, value) and not (
                name == "namespace" and given == self.ctx.principal.namespace(value).name
            ):
                raise Forbidden(f"{name}_fixed", f"This connection keeps to one {name}. Call again without `{name}`.")
        return arguments | self.fixed


def connect(ctx: RequestContext, binding: Binding) -> Connection:
    fixed = binding.model_dump(exclude_none=True)
    if binding.namespace:
        namespace = ctx.principal.namespace(binding.namespace)
        # With no other in the catalog, ids from other namespaces are out of reach too.
        ctx = replace(ctx, principal=replace(ctx.principal, catalog={namespace.id: namespace}))
        fixed["namespace"] = namespace.id
    return Connection(ctx, fixed)
