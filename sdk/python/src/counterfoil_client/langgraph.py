"""A LangGraph store. Needs the `langgraph` extra.

An item is a memory. Its value is the metadata, its text the content, and its namespace and key the path, which is
never redacted. The path is also the semantic key, so a put supersedes the item before it in one write.
"""

import asyncio
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import islice
from operator import eq, ge, gt, le, lt, ne
from typing import Any

from langgraph.store.base import (
    BaseStore,
    GetOp,
    ListNamespacesOp,
    MatchCondition,
    Op,
    PutOp,
    Result,
    SearchItem,
    SearchOp,
)
from langgraph.store.base.embed import get_text_at_path

from counterfoil_client import models
from counterfoil_client.clients import Counterfoil
from counterfoil_client.errors import NotFound

_MAX_RANKED = 200
_SEARCHED, _NOT_SEARCHED = "semantic", "unindexed"
_COMPARISONS = {"$eq": eq, "$ne": ne, "$gt": gt, "$gte": ge, "$lt": lt, "$lte": le}


class CounterfoilStore(BaseStore):
    """A LangGraph store that keeps each item as a memory.

    `scope_at` is the index of the label that names the end user: 1 for `("memories", user_id)`. That label becomes
    the memory's scope, so `client.erase(user_id)` erases their items. `namespace` is a Counterfoil namespace.
    """

    def __init__(self, client: Counterfoil, *, scope_at: int | None = None, namespace: str | None = None) -> None:
        self._client, self._scope_at, self._namespace = client, scope_at, namespace

    def batch(self, ops: Iterable[Op]) -> list[Result]:
        return [self._run(op) for op in ops]

    async def abatch(self, ops: Iterable[Op]) -> list[Result]:
        return await asyncio.to_thread(self.batch, ops)

    def _run(self, op: Op) -> Result:
        if isinstance(op, GetOp):
            return next(map(_item, self._listed(op.namespace, op.key)), None)
        if isinstance(op, SearchOp):
            return self._search(op)
        if isinstance(op, ListNamespacesOp):
            return self._namespaces(op)
        self._put(op)
        return None

    def _put(self, op: PutOp) -> None:
        path, scope = _path(op.namespace, op.key), self._scope(op.namespace)
        if op.value is None:
            for row in self._listed(op.namespace, op.key):
                with suppress(NotFound):
                    self._client.delete_memory(row.id, scope=scope)
            return
        fields = [] if op.index is False else op.index or ["$"]
        text = "\n".join(each for field in fields for each in get_text_at_path(op.value, field)).strip()
        self._client.remember(
            text or "(not indexed)",
            memory_type=_SEARCHED if text else _NOT_SEARCHED,
            metadata=op.value,
            namespace=self._namespace,
            scope=scope,
            path=path,
            semantic_key=path,
            dedupe=False,
        )

    def _search(self, op: SearchOp) -> list[SearchItem]:
        end = op.offset + op.limit
        if op.query and op.query.strip():
            results = self._client.recall(
                op.query,
                limit=_MAX_RANKED if op.filter else min(max(end, 1), _MAX_RANKED),
                memory_type=_SEARCHED,
                namespace=self._namespace,
                scope=self._scope(op.namespace_prefix),
                path=_path(op.namespace_prefix),
            ).results
            items = (_item(result, result.score) for result in results)
        else:
            items = (_item(row) for row in self._listed(op.namespace_prefix))
        return list(islice((item for item in items if _matches(item.value, op.filter or {})), op.offset, end))

    def _namespaces(self, op: ListNamespacesOp) -> list[tuple[str, ...]]:
        conditions = op.match_conditions or ()
        prefix = next((each.path for each in conditions if each.match_type == "prefix"), ())
        held = {_item(row).namespace for row in self._listed(prefix[: (*prefix, "*").index("*")])}
        fitting = {each[: op.max_depth] for each in held if all(_fits(each, wanted) for wanted in conditions)}
        return sorted(fitting)[op.offset : op.offset + op.limit]

    def _listed(self, labels: tuple[str, ...], key: str | None = None) -> Iterator[models.Row]:
        cursor = None
        while True:
            page = self._client.list_memories(
                namespace=self._namespace, scope=self._scope(labels), path=_path(labels, key), cursor=cursor
            )
            assert isinstance(page, models.CountedList)
            yield from page.memories
            if not (cursor := page.next_cursor):
                return

    def _scope(self, labels: tuple[str, ...]) -> str | None:
        return labels[self._scope_at] if self._scope_at is not None and self._scope_at < len(labels) else None


def _path(labels: tuple[str, ...], key: str | None = None) -> str:
    """Return an item's path or, without a key, the pattern for everything under these labels."""
    return "/".join(["langgraph", *map(_escaped, labels), "%" if key is None else _escaped(key)])


def _escaped(label: str) -> str:
    return re.sub(r"[~/%*\x00-\x1f\x7f-\x9f]", lambda match: f"~{ord(match[0]):02X}", label)


def _item(row: models.Row | models.Result, score: float | None = None) -> SearchItem:
    parts = (row.path or "").split("/")
    _, *labels, key = (re.sub(r"~([0-9A-F]{2})", lambda match: chr(int(match[1], 16)), part) for part in parts)
    return SearchItem(tuple(labels), key, row.metadata, row.created_at, row.updated_at, score)


def _matches(value: Any, wanted: Any) -> bool:
    if not isinstance(wanted, Mapping):
        return bool(value == wanted)
    return all(
        _compares(value, name, each)
        if name.startswith("$")
        else isinstance(value, dict) and _matches(value.get(name), each)
        for name, each in wanted.items()
    )


def _compares(value: Any, comparison: str, bound: Any) -> bool:
    if comparison not in _COMPARISONS:
        raise ValueError(f"{comparison} is not one of {', '.join(_COMPARISONS)}.")
    with suppress(TypeError):
        return bool(_COMPARISONS[comparison](value, bound))
    return False


def _fits(labels: tuple[str, ...], condition: MatchCondition) -> bool:
    step = 1 if condition.match_type == "prefix" else -1
    pairs = zip(labels[::step], condition.path[::step], strict=False)
    return len(labels) >= len(condition.path) and all(wanted in ("*", label) for label, wanted in pairs)
