"""Reminders: things to do, each open or completed, and perhaps due at a time."""

from datetime import UTC, datetime
from typing import Any, Literal

from pydantic import Field

from counterfoil.access.callers import Caller
from counterfoil.control.guard import admit_edit
from counterfoil.errors import NotFound
from counterfoil.events import announce_memory
from counterfoil.memories.changes import revision
from counterfoil.memories.due_times import REMINDER, is_completed, time_in
from counterfoil.memories.fields import Text
from counterfoil.memories.reading.rows import Row, with_texts
from counterfoil.memories.records import MemoryRecord
from counterfoil.memories.store import present_memory
from counterfoil.memories.texts import text_of
from counterfoil.memories.writing.editing import draft_of
from counterfoil.receipts.recording import commit_recorded
from counterfoil.search.selecting.filters import like
from counterfoil.search.selecting.narrowing import ANY
from counterfoil.search.selecting.tags import tags_of
from counterfoil.services import Services
from counterfoil.shapes import Answer, Body, Instant, Label
from counterfoil.storage.transactions import retrying
from counterfoil.working.notes import NoteIn, NoteQuery, browse_notes, fact, store_note

MAX_SORTED = 1000
OPEN = {"ne": "completed"}

_NEVER = datetime.max.replace(tzinfo=UTC)
_STATUS_FILTERS = {"open": OPEN, "completed": "completed"}


class ReminderIn(NoteIn):
    content: Text
    due_at: Instant | None = Field(default=None, description="When `reminder.due` is sent, if it is still open.")


class ReminderQuery(NoteQuery):
    item_status: Literal["open", "completed", "all", "%"] = "open"
    limit: int = Field(default=20, ge=1, le=MAX_SORTED)
    offset: int = Field(default=0, ge=0, lt=MAX_SORTED)


class CompletionIn(Body):
    scope: Label | None = Field(default=None, description="With it, another scope's id is a 404.")
    bucket: Label = Field(default=ANY, description="Likewise. `%` stands for any text.")
    note: str | None = None
    approval_id: Label | None = None


class Reminder(Row):
    item_status: Literal["open", "completed"]
    due_at: datetime | None
    completed_at: datetime | None
    note: str | None
    session_id: str | None


class ReminderList(Answer):
    items: list[Reminder] = Field(description=f"Of the newest {MAX_SORTED}, the soonest due first, then the undated.")
    total: int


def create_reminder(services: Services, caller: Caller, request: ReminderIn) -> Reminder:
    facts = {"item_status": "open", "due_at": request.due_at and request.due_at.isoformat()}
    stored = store_note(services, caller, request, request.content, facts, memory_type=REMINDER, path="reminders")
    return reminder_view(*stored)


def list_reminders(services: Services, caller: Caller, query: ReminderQuery) -> ReminderList:
    browser = browse_notes(services, caller, query, REMINDER, item_status=_STATUS_FILTERS.get(query.item_status))
    found = browser.newest(before=None, skip=0, limit=MAX_SORTED)
    found.sort(key=lambda memory: time_in(memory, "due_at") or _NEVER)
    return ReminderList(
        items=[reminder_view(*each) for each in with_texts(services, found[query.offset :][: query.limit])],
        total=len(found) if len(found) < MAX_SORTED else browser.total(),
    )


def complete_reminder(services: Services, caller: Caller, reminder_id: str, request: CompletionIn) -> Reminder:
    """Completing it again changes nothing."""

    def attempt() -> Reminder:
        found = present_memory(services, caller, reminder_id, request.scope)
        memory, now = found.record, services.now()
        if memory.memory_type != REMINDER or not like("bucket", request.bucket).holds(tags_of(memory)):
            raise NotFound("not_found", "There is no reminder with that id.")
        text = text_of(services, memory)
        if caller.first_answer(Answer) or is_completed(memory):
            return reminder_view(memory, text)
        metadata = memory.metadata | {"item_status": "completed"} | ({"note": request.note} if request.note else {})
        draft = draft_of(caller, memory.changed(metadata=metadata), text)
        admission = admit_edit(services, caller, memory.id, draft, request.approval_id)
        admitted = admission.only()
        facts: dict[str, Any] = admitted.facts
        values = {"metadata": admitted.fields.metadata | {"completed_at": now.isoformat()}}
        change = revision("memory.update", found, values, caller.provenance, now, **facts)
        event = announce_memory("memory.updated", change.memory, now)
        commit_recorded(services, [*change.writes, *admission.writes, event, *caller.keeping(Answer())])
        return reminder_view(change.memory, text)

    return retrying(attempt)


def reminder_view(memory: MemoryRecord, text: str) -> Reminder:
    return Reminder.of(
        memory,
        text,
        item_status="completed" if is_completed(memory) else "open",
        due_at=time_in(memory, "due_at"),
        completed_at=time_in(memory, "completed_at"),
        note=fact(memory, "note"),
        session_id=fact(memory, "session_id"),
    )
