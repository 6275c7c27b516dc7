"""Give ids to the chats and messages that have none, so that importing them again stores nothing twice.

Ids outlive an erasure, so none is made from text: a hash would confirm a guess. They come from the file, times and
places. Another chat may have had the same ones, so each id is checked against what is stored under it.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count, islice

from pydantic import ValidationError

from counterfoil.domain.ids import digest, random_id
from counterfoil.domain.memories import content_hash_of
from counterfoil.entrypoints.cli.client import ApiClient
from counterfoil.entrypoints.cli.commands.jobs import wait_for_jobs
from counterfoil.entrypoints.cli.importing.chats import Chat
from counterfoil.entrypoints.cli.importing.copies import MAX_LISTED, could_be, telling_words
from counterfoil.entrypoints.cli.output import Json
from counterfoil.features.imports.messages import Message
from counterfoil.redaction.metadata import redact_json

# Chats that differ within this many messages are separate runs. A later difference is a branch of one run.
_OPENING = 2

Stored = dict[str, list[Json]]


@dataclass(frozen=True)
class _Turn:
    own_id: str | None
    time: str | None
    texts: dict[str, str]
    """By role."""


class StoredMessages:
    """Reads what earlier imports have stored."""

    def __init__(self, api: ApiClient, namespace: str | None) -> None:
        self._api, self._namespace = api, namespace
        self._runs_read: dict[str | None, set[str | None]] = {}

    def listed(self, scope: str | None, *, run: str | None = None, words: str | None = None) -> list[Json]:
        """List a run's memories, or the newest that hold some words, in this scope alone."""
        # Lists show only what is indexed. This command may itself have written to a run that it read before.
        if scope not in self._runs_read or (run and run in self._runs_read[scope]):
            jobs = self._api.get("/v1/ingest", scope=scope, limit=100)["data"]
            unfinished = [job["job_id"] for job in reversed(jobs) if job["poll_after_ms"]]
            wait_for_jobs(self._api, unfinished, lambda _: None)
        self._runs_read.setdefault(scope, set()).add(run)
        query = {"namespace": self._namespace, "scope": scope, "run_id": run, "q": words}
        rows = self._api.list_rows("/v1/memories", limit=100, **query)
        return [row for row in islice(rows, None if run else MAX_LISTED) if row["scope"] == scope]

    def has_held(self, row: Json, text: str) -> bool:
        """Tell whether a memory holds this text, or did before an edit, but for what is redacted."""
        if row["content_hash"] == content_hash_of(text):
            return True
        versions = self._api.list_rows(f"/v1/memories/{row['id']}/history", scope=row["scope"])
        return any(each["content"] == text or could_be(each["content"], text) for each in versions)


class ChatIds:
    """Names the chats of one file, in order. `identity` is the file's, or None for a pipe."""

    def __init__(self, messages: StoredMessages, identity: str | None) -> None:
        self._messages, self._identity = messages, identity
        self._starts: Counter[str | None] = Counter()
        self._taken: set[str] = set()

    def assign(self, chat: Chat, scope: str | None) -> tuple[str, list[Json]]:
        """Return the chat's run, and its messages, each in an envelope with the id to use if it has none."""
        turns = list(map(_read, chat.messages))
        times: Counter[str | None] = Counter()
        places = [_place(turn.time, times) for turn in turns]
        if chat.own_id:
            run = chat.own_id
            stored = {} if all(turn.own_id or not turn.texts for turn in turns) else self._stored(run, scope)
        else:
            run, stored = self._find_run(turns, places, scope)
        branch, messages = "", []
        for message, turn, place in zip(chat.messages, turns, places, strict=True):
            while not turn.own_id and self._differs(turn, stored.get(digest(branch, place), [])):
                branch = digest(branch, place, "branch")
            messages.append({"id": digest(branch, place), "message": message})
        return run, messages

    def _find_run(self, turns: list[_Turn], places: list[str], scope: str | None) -> tuple[str, Stored]:
        """Find the run that holds this chat's opening, or else an unused one."""
        said = ((turn, place) for turn, place in zip(turns, places, strict=True) if turn.texts)
        opening = {turn.own_id or digest("", place): turn for turn, place in islice(said, _OPENING)}
        for run in self._candidates(opening, scope):
            if run in self._taken:
                continue
            stored = self._stored(run, scope)
            if not any(self._differs(turn, stored.get(its_id, [])) for its_id, turn in opening.items()):
                break
        self._taken.add(run)
        return run, stored

    def _candidates(self, opening: dict[str, _Turn], scope: str | None) -> Iterator[str]:
        if self._identity:
            start = _place(next((turn.own_id or turn.time for turn in opening.values()), None), self._starts)
            yield from (f"import:{digest(self._identity, start, str(attempt))}" for attempt in count())
        # A pipe holds another text each time, so only its stored messages can tell that it was imported before.
        for its_id, turn in opening.items():
            words = telling_words(str(redact_json(next(iter(turn.texts.values()))).value))
            for row in self._messages.listed(scope, words=words or None):
                run = row["provenance"]["run_id"] or ""
                is_in_place = run.startswith("import:") and row["metadata"].get("message_id") == its_id
                if is_in_place and not self._differs(turn, [row]):
                    yield run
        yield f"import:{digest(random_id())}"

    def _stored(self, run: str, scope: str | None) -> Stored:
        stored: Stored = defaultdict(list)
        for row in self._messages.listed(scope, run=run):
            stored[str(row["metadata"].get("message_id"))].append(row)
        return stored

    def _differs(self, turn: _Turn, rows: list[Json]) -> bool:
        texts = ((row, turn.texts.get(row["metadata"].get("role"))) for row in rows)
        return any(text is None or not self._messages.has_held(row, text) for row, text in texts)


def _read(given: Json) -> _Turn:
    try:
        message = Message.model_validate({"message": given})
    except ValidationError:
        return _Turn(None, None, {})
    texts = {role: "\n".join(each.text for each in texts) for role, texts in message.texts_by_role().items()}
    return _Turn(message.id, message.occurred_at.isoformat() if message.occurred_at else None, texts)


def _place(mark: str | None, seen: Counter[str | None]) -> str:
    """Number an item among those with the same mark, such as a time. Without marks, that is its position."""
    seen[mark] += 1
    return f"{mark} {seen[mark]}"
