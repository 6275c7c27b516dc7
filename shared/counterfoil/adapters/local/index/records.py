"""An entry as this index keeps it."""

import json
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from pydantic_core import from_json

from counterfoil.domain.text.terms import terms
from counterfoil.ports.index import EntryFields, IndexEntry

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MICROSECOND = timedelta(microseconds=1)


def microseconds(moment: datetime) -> int:
    return (moment - _EPOCH) // _MICROSECOND


class Record(NamedTuple):
    key: int
    """Rises with each write. The entry's passages are numbered from it."""
    facts: EntryFields
    namespace_id: str
    text_version: int
    tags: list[str]
    spans: list[tuple[int, int, int]]
    """Each passage's start, end and count of terms."""
    vectors: bytes

    def header(self) -> str:
        fields = [self.namespace_id, self.text_version, self.tags, self.spans, *self.facts]
        return json.dumps(fields, default=datetime.isoformat, ensure_ascii=False, separators=(",", ":"))

    @classmethod
    def read(cls, key: int, header: str, vectors: bytes) -> "Record":
        namespace_id, text_version, tags, spans, *rest = from_json(header)
        entry_id, memory_id, version, position, occurred_at, run, previous_ids, speaker = rest
        moment = datetime.fromisoformat(occurred_at)
        facts = EntryFields(entry_id, memory_id, version, position, moment, run, tuple(previous_ids), speaker)
        return cls(key, facts, namespace_id, text_version, tags, spans, vectors)


@dataclass(frozen=True, slots=True)
class Analysed:
    record: Record
    passage_terms: list[list[str]]
    whole_terms: list[str] | None
    """The whole text's terms, where there are several passages: a list's phrase may cross from one to the next."""


def analyse(entry: IndexEntry, key: int, dimensions: int) -> Analysed:
    vectors = [each.vector for each in entry.passages if each.vector is not None and len(each.vector) == dimensions]
    if not vectors or len(vectors) != len(entry.passages):
        raise ValueError(f"Entry {entry.entry_id} needs passages, each with a vector of {dimensions} dimensions.")
    passage_terms = [terms(entry.text[each.start : each.end]) for each in entry.passages]
    spans = [(each.start, each.end, len(found)) for each, found in zip(entry.passages, passage_terms, strict=True)]
    packed = b"".join(vector.tobytes() for vector in vectors)
    record = Record(
        key, EntryFields.of(entry), entry.namespace_id, entry.text_version, sorted(entry.tags), spans, packed
    )
    return Analysed(record, passage_terms, terms(entry.text) if len(spans) > 1 else None)
