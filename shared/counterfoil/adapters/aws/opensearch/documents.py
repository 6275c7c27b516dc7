"""An entry as documents, and back.

Each passage is a document, and carries the entry's fields so that filters apply inside a vector search. Number 0 is
the entry's head: it also holds the terms of the whole text, since a list's words and phrases may span passages.
"""

from collections import Counter
from collections.abc import Iterator, Sequence, Set
from datetime import UTC, datetime
from typing import Any

from counterfoil.domain.text.terms import terms
from counterfoil.ports.index import Candidate, EntryFields, IndexEntry
from counterfoil.ports.models import Vector

Document = dict[str, Any]

PLACE_FIELDS = ("key", "workspace_id", "entry_id", "version", "number", "passage_count")
CANDIDATE_FIELDS = ("key", *EntryFields._fields, "start", "end", "length", "passage_terms")


def documents(entry: IndexEntry) -> Iterator[Document]:
    shared = {
        "workspace_id": entry.workspace_id,
        "namespace_id": entry.namespace_id,
        "memory_id": entry.memory_id,
        "entry_id": entry.entry_id,
        "version": entry.version,
        "text_version": entry.text_version,
        "position": entry.position,
        "occurred_at": sortable(entry.occurred_at),
        "tags": sorted(entry.tags),
        "run": entry.run,
        "previous_ids": entry.previous_ids,
        "speaker": entry.speaker,
        "passage_count": len(entry.passages),
    }
    for number in range(max(1, len(entry.passages))):
        document: Document = {"key": f"{entry.workspace_id}:{entry.entry_id}:{number}", "number": number, **shared}
        if number == 0:
            document["entry_terms"] = " ".join(terms(entry.text))
        if entry.passages:
            passage = entry.passages[number]
            found = terms(entry.text[passage.start : passage.end])
            document.update(start=passage.start, end=passage.end, length=len(found), passage_terms=" ".join(found))
            if passage.vector is not None:
                document["vector"] = numbers(passage.vector)
        yield document


def sortable(moment: datetime) -> str:
    return moment.astimezone(UTC).isoformat(timespec="microseconds")


def numbers(vector: Vector) -> list[float]:
    """Nine digits give back every float32 exactly, in two thirds of the JSON."""
    return [float(f"{value:.9g}") for value in vector]


def candidate(document: Document, wanted: Set[str], similarity: float | None) -> Candidate:
    facts = EntryFields(
        entry_id=document["entry_id"],
        memory_id=document["memory_id"],
        version=document["version"],
        position=document["position"],
        occurred_at=datetime.fromisoformat(document["occurred_at"]),
        run=document.get("run"),
        previous_ids=tuple(document.get("previous_ids", ())),
        speaker=document.get("speaker"),
    )
    counts = Counter(term for term in document["passage_terms"].split(" ") if term in wanted)
    return Candidate(facts, document["start"], document["end"], document["length"], counts, similarity)


def sort_out(held: Sequence[Document]) -> tuple[list[Document] | None, list[Document]]:
    """One entry's visible documents as its latest version, in order and if whole, and what longer ones left behind."""
    ordered = sorted(held, key=lambda document: document["number"])
    head = ordered[0]
    size = max(1, head["passage_count"])
    current = [each for each in ordered if each["number"] < size and each["version"] == head["version"]]
    if head["number"] != 0 or len(current) < size or any(each["version"] > head["version"] for each in held):
        return None, []
    return current, ordered[size:]
