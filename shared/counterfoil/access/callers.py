"""Who is behind a request, and which namespaces they reach."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, TypeVar

from pydantic import BaseModel

from counterfoil.access.catalog import Catalog
from counterfoil.access.records import Agent, ApiKey, Member, Namespace, Workspace
from counterfoil.access.tokens import Token
from counterfoil.control.idempotency import Once
from counterfoil.control.meters import Meter
from counterfoil.control.rates import Rates
from counterfoil.errors import Conflict, Forbidden, Invalid, NotFound
from counterfoil.shapes import Answer
from counterfoil.storage.items import Put

M = TypeVar("M", bound=BaseModel)

AgentSource = Literal["id", "token", "name", "key"]


class Provenance(Answer):
    """Who acted. The server sets it from the credential and headers, never from the body."""

    user_id: str | None = None
    agent_id: str | None = None
    app_id: str | None = None
    run_id: str | None = None

    def without_run(self) -> "Provenance":
        """For what outlives an erasure, since a run's id is the caller's own text."""
        return self.model_copy(update={"run_id": None})


@dataclass(frozen=True)
class Caller:
    workspace: Workspace
    catalog: Catalog
    """Every namespace of the workspace, in reach or not."""
    identity: ApiKey | Member
    token: Token
    agent: Agent | None = None
    agent_is_new: bool = False
    run_id: str | None = None
    once: Once | None = None
    """Set when the request carries an `Idempotency-Key`."""
    meter: Meter | None = None
    """Read with the credential, on routes that a plan limit can refuse."""
    rates: Rates = field(default_factory=Rates)
    agent_source: AgentSource | None = None
    """How the request named its agent: in a header by id, token or name, or by being made with an agent key."""

    @property
    def key(self) -> ApiKey | None:
        return self.identity if isinstance(self.identity, ApiKey) else None

    @property
    def person(self) -> Member:
        if not isinstance(self.identity, Member):
            raise Forbidden("user_session_required", "This takes a signed-in person, and not a key.")
        return self.identity

    @property
    def user_id(self) -> str:
        return self.key.created_by if self.key else self.identity.id

    def first_answer(self, kind: type[M]) -> M | None:
        """What this request was answered before, if it repeats an `Idempotency-Key`."""
        return self.once.answer(kind) if self.once else None

    def keeping(self, answer: BaseModel) -> list[Put]:
        """The writes that keep the answer for a repeat. They go in the change's transaction, after `first_answer`."""
        return [self.once.record(answer)] if self.once else []

    @cached_property
    def provenance(self) -> Provenance:
        return Provenance(
            user_id=self.user_id,
            agent_id=self.agent.id if self.agent else None,
            app_id=self.key.id if self.key else None,
            run_id=self.run_id,
        )

    @cached_property
    def namespaces(self) -> Catalog:
        """Those in reach: all for a person, and for a key the ones it is bound to."""
        if self.key is None:
            return self.catalog
        return {bound: self.catalog[bound] for bound in self.key.namespace_ids if bound in self.catalog}

    @cached_property
    def managed_namespaces(self) -> Catalog:
        """Those in reach, and for a `workspace.admin` key the ones that it created."""
        if self.key is None or "workspace.admin" not in self.key.scopes:
            return self.namespaces
        created = {each.id: each for each in self.catalog.values() if each.created_by_key == self.key.id}
        return {**self.namespaces, **created}

    def managed_namespace(self, reference: str) -> Namespace:
        return self.managed_namespaces.get(find_namespace(self.catalog, reference).id) or self.namespace(reference)

    def namespace(self, reference: str | None) -> Namespace:
        """The namespace of this id or name. Without one: the default, or the only one that a key is bound to."""
        if reference is None:
            only = list(self.namespaces) if len(self.namespaces) == 1 else None
            reference = only[0] if only else self.workspace.default_namespace_id
        namespace = find_namespace(self.catalog, reference)
        if namespace.id not in self.namespaces:
            message = f"This key is not bound to the namespace {reference!r}."
            raise Forbidden("namespace_out_of_scope", message, namespace=reference)
        return namespace

    def readable(self, references: Sequence[str] | None, scope: str | None) -> list[Namespace]:
        """The namespaces that a read covers: those named, or else all in reach."""
        named = {namespace.id: namespace for namespace in map(self.namespace, references or ())}
        namespaces = list((named or self.namespaces).values())
        self.require_scope(namespaces, scope)
        return namespaces

    def needs_scope(self, namespace: Namespace) -> bool:
        return namespace.require_scope and self.key is not None

    def require_scope(self, namespaces: Iterable[Namespace], scope: str | None) -> None:
        if scope is None and (strict := next(filter(self.needs_scope, namespaces), None)):
            message = f"The namespace {strict.name!r} keeps end users apart, so each call must send `scope`."
            raise Invalid("scope_required", message, field="scope", namespace_id=strict.id)


def require_staying(namespace: Namespace) -> None:
    if namespace.moving_to:
        message = f"The namespace {namespace.name!r} is being deleted, and its memories are moving to another."
        raise Conflict("namespace_deleting", message, namespace_id=namespace.id, moving_to=namespace.moving_to)


def find_namespace(catalog: Catalog, reference: str) -> Namespace:
    name = reference.strip()
    found = catalog.get(name) or next((each for each in catalog.values() if each.name == name), None)
    if found is None:
        raise NotFound("namespace_not_found", f"There is no namespace {reference!r}.", namespace=reference)
    return found
