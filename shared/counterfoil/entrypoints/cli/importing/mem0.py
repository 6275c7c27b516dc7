"""Convert mem0's exports to import rows: `get_all()` of its Python and TypeScript libraries, and OpenMemory backups."""

from contextlib import suppress
from datetime import date, timedelta
from typing import Any

from pydantic.alias_generators import to_snake

from counterfoil.entrypoints.cli.errors import CommandError
from counterfoil.entrypoints.cli.output import Json
from counterfoil.features.imports.exports import is_mem0_row, is_openmemory_backup

_LISTS = ("results", "memories", "data")
_PAGE_FIELDS = {"results", "relations", "count", "next", "previous"}
_FILTERED_ON = ("agent_id", "app_id", "run_id", "actor_id", "role", "attributed_to", "categories")


def recognizes(value: Any) -> bool:
    if not isinstance(value, dict):
        return False
    is_empty_page = value.get("results") == [] and value.keys() <= _PAGE_FIELDS
    return is_empty_page or is_openmemory_backup(value) or any(map(is_mem0_row, _listed(value)))


def rows_of(value: Any) -> list[Json | CommandError]:
    if is_openmemory_backup(value):
        return [_row(memory) for memory in _from_backup(value)]
    return [_row(memory) for memory in _listed(value)]


def _listed(value: Any) -> list[Any]:
    if isinstance(value, dict) and "memory" not in value:
        return next((value[name] for name in _LISTS if isinstance(value.get(name), list)), [value])
    return [value]


def _from_backup(backup: Json) -> list[Json]:
    """Convert an OpenMemory backup's rows, resolving its ids of the user, the app and the categories to names."""
    try:
        names = {each["id"]: each["name"] for table in ("apps", "categories") for each in backup.get(table, [])}
        return [
            memory
            | {"memory": memory.get("content"), "user_id": backup["user"]["user_id"]}
            | {"app_id": names.get(memory.get("app_id"))}
            | {"categories": [names[each] for each in memory.get("category_ids", []) if each in names]}
            for memory in backup["memories"]
        ]
    except (KeyError, TypeError, AttributeError):
        raise CommandError("damaged_export", "The OpenMemory backup lacks its user, apps or memories.") from None


def _row(given: Any) -> Json | CommandError:
    if not isinstance(given, dict) or not isinstance(given.get("memory"), str):
        return CommandError("no_text", "It has no `memory` text.")
    memory = {to_snake(name): value for name, value in given.items() if value not in (None, "", [])}
    if memory.get("state", "active") != "active":
        return CommandError("not_live", f"It is {memory['state']} in mem0.")
    own = memory.get("metadata", {})
    metadata = {name: memory[name] for name in _FILTERED_ON if name in memory}
    return {
        "id": _as_text(memory.get("id")),
        "content": given["memory"],
        "scope": _as_text(memory.get("user_id")),
        "metadata": metadata | (own if isinstance(own, dict) else {"metadata": own}),
        "source": "import:mem0",
        "run_id": _as_text(memory.get("run_id")),
        "occurred_at": memory.get("created_at"),
        "expires_at": _expires_at(memory.get("expiration_date")),
        "claimed_provenance": {f"mem0_{name}": memory[name] for name in ("id", "updated_at") if name in memory},
    }


def _as_text(value: Any) -> Any:
    return str(value) if type(value) is int else value


def _expires_at(expiry: Any) -> Any:
    """Convert mem0's expiry date to a timestamp. The date is inclusive."""
    with suppress(TypeError, ValueError, OverflowError):
        return (date.fromisoformat(expiry) + timedelta(days=1)).isoformat()
    return expiry
