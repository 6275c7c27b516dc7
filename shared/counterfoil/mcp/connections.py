"""Who is calling, and the project that the address binds them to."""

from dataclasses import dataclass, replace

from pydantic import ConfigDict, Field

from counterfoil.access.callers import Caller
from counterfoil.errors import Forbidden
from counterfoil.mcp.wire import Json
from counterfoil.services import Services
from counterfoil.shapes import Label, Query


class Binding(Query):
    # A misspelt `scope` must not leave a connection unbound.
    model_config = ConfigDict(extra="forbid")

    namespace: Label | None = Field(default=None, description="An id or a name. Every tool keeps to it.")
    scope: Label | None = Field(default=None, description="Every tool keeps to it.")


@dataclass(frozen=True)
class Connection:
    services: Services
    caller: Caller
    fixed: dict[str, str]
    """The arguments that the address gives, which a model neither sees nor changes."""

    def bound(self, arguments: Json) -> Json:
        for name, value in self.fixed.items():
            given = arguments.get(name)
            if given not in (None, value) and not (name == "namespace" and given == self.caller.namespace(value).name):
                raise Forbidden(f"{name}_fixed", f"This connection keeps to one {name}. Call again without `{name}`.")
        return arguments | self.fixed


def connect(services: Services, caller: Caller, binding: Binding) -> Connection:
    fixed = binding.model_dump(exclude_none=True)
    if binding.namespace:
        namespace = caller.namespace(binding.namespace)
        # With no other in the catalog, ids from other namespaces are out of reach too.
        caller, fixed["namespace"] = replace(caller, catalog={namespace.id: namespace}), namespace.id
    return Connection(services, caller, fixed)
