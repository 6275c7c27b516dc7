"""Which namespaces a key is bound to."""

from pydantic import Field

from counterfoil.access.callers import Caller
from counterfoil.access.keys import managed_key
from counterfoil.access.namespaces import Namespace, in_order
from counterfoil.access.records import ApiKey
from counterfoil.receipts.recording import commit_recorded
from counterfoil.receipts.records import new_receipt
from counterfoil.services import Services
from counterfoil.shapes import Answer, Body, Label
from counterfoil.storage.transactions import retrying


class KeyNamespacesIn(Body):
    namespace_ids: list[Label] = Field(max_length=1000, description="Ids or names. An empty list denies everything.")


class KeyNamespaces(Answer):
    key_id: str
    data: list[Namespace]

    @classmethod
    def of(cls, key: ApiKey, caller: Caller) -> "KeyNamespaces":
        bound = in_order(caller.catalog[each] for each in key.namespace_ids if each in caller.catalog)
        return cls(key_id=key.id, data=[Namespace.of(namespace, caller) for namespace in bound])


def get_bindings(services: Services, caller: Caller, key_id: str) -> KeyNamespaces:
    return KeyNamespaces.of(managed_key(services, caller, key_id).record, caller)


def set_bindings(services: Services, caller: Caller, key_id: str, request: KeyNamespacesIn) -> KeyNamespaces:
    # A key may narrow its own list, and never add to it.
    resolve = caller.namespace if caller.identity.id == key_id else caller.managed_namespace

    def attempt() -> KeyNamespaces:
        if first := caller.first_answer(KeyNamespaces):
            return first
        found = managed_key(services, caller, key_id)
        bound = list(dict.fromkeys(resolve(reference).id for reference in request.namespace_ids))
        key = found.record.changed(namespace_ids=bound)
        receipt = new_receipt("key.bind", key.workspace_id, caller.provenance, services.now(), bound, key_id=key_id)
        answer = KeyNamespaces.of(key, caller)
        commit_recorded(services, [found.replace(key), *receipt.writes(), *caller.keeping(answer)])
        return answer

    return retrying(attempt)
