"""The timeline: things that happened, in order."""

from pydantic import Field

from counterfoil.access.callers import Caller
from counterfoil.memories.fields import EPISODIC, Text
from counterfoil.memories.reading.rows import Row, with_texts
from counterfoil.memories.records import MemoryRecord
from counterfoil.services import Services
from counterfoil.shapes import Answer, Label
from counterfoil.storage.cursors import Cursor, cursor_at, place_of
from counterfoil.working.notes import NoteIn, NoteQuery, browse_notes, fact, store_note


class TimelineEventIn(NoteIn):
    content: Text
    event_type: Label = "event"


class TimelineQuery(NoteQuery):
    event_type: Label | None = None
    limit: int = Field(default=20, ge=1, le=1000)
    cursor: Cursor = None


class TimelineEvent(Row):
    event_type: str | None
    session_id: str | None


class Timeline(Answer):
    items: list[TimelineEvent] = Field(description="The newest first.")
    next_cursor: str | None


def record_event(services: Services, caller: Caller, request: TimelineEventIn) -> TimelineEvent:
    facts = {"event_type": request.event_type}
    stored = store_note(services, caller, request, request.content, facts, memory_type=EPISODIC, path="timeline")
    return event_view(*stored)


def list_events(services: Services, caller: Caller, query: TimelineQuery) -> Timeline:
    browser = browse_notes(services, caller, query, EPISODIC, event_type=query.event_type or {"exists": True})
    found = browser.newest(before=place_of("timeline", query.cursor), skip=0, limit=query.limit + 1)
    page = list(with_texts(services, found[: query.limit]))
    next_cursor = cursor_at("timeline", page[-1][0].position) if len(found) > len(page) else None
    return Timeline(items=[event_view(*each) for each in page], next_cursor=next_cursor)


def event_view(memory: MemoryRecord, text: str) -> TimelineEvent:
    return TimelineEvent.of(memory, text, event_type=fact(memory, "event_type"), session_id=fact(memory, "session_id"))
