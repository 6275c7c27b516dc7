"""Memory ids as arguments. Most are UUIDs, but whoever adds a memory may choose another."""

from typing import Annotated
from uuid import UUID

import typer


def is_uuid(text: str) -> bool:
    try:
        UUID(text)
    except ValueError:
        return False
    return True


def is_memory_id(text: str) -> bool:
    """Anything else could lead to another route."""
    from pydantic import TypeAdapter, ValidationError

    from counterfoil.domain import drafts

    try:
        TypeAdapter(drafts.MemoryId).validate_python(text)
    except ValidationError:
        return False
    return True


def _checked(text: str) -> str:
    if not is_memory_id(text):
        raise typer.BadParameter("It is not a memory's id.")
    return text


MemoryId = Annotated[str, typer.Argument(callback=_checked)]
