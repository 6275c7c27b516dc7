"""A corpus in the embedded index, with no server around it."""

import uuid
from collections import defaultdict
from datetime import UTC, datetime

from benchmarks.datasets import Corpus
from counterfoil.domain.text.passages import split_passages
from counterfoil.features.search.calibration import calibrate
from counterfoil.features.search.question import Question, in_first_person
from counterfoil.ports.index import IndexEntry, Passage
from counterfoil.ports.models import Embedder

WORKSPACE = "benchmark"
UNDATED = datetime(2027, 1, 1, tzinfo=UTC)


def entries_of(corpus: Corpus, embedder: Embedder) -> list[IndexEntry]:
    """Each memory as ingest would index it, in a namespace named for the corpus. Its id is `<corpus>/<key>`."""
    spans = [split_passages(memory.content, embedder) for memory in corpus.memories]
    texts = [
        memory.content[start:end] for memory, its in zip(corpus.memories, spans, strict=True) for start, end in its
    ]
    vectors = iter(embedder.embed_passages(texts))
    latest_of_run: dict[str | None, tuple[str, ...]] = defaultdict(tuple)
    entries = []
    for at, memory in enumerate(corpus.memories):
        memory_id = f"{corpus.name}/{memory.key}"
        entries.append(
            IndexEntry(
                workspace_id=WORKSPACE,
                namespace_id=corpus.name,
                memory_id=memory_id,
                entry_id=memory_id,
                version=1,
                position=str(uuid.UUID(int=at)),
                occurred_at=memory.occurred_at or UNDATED,
                tags=frozenset(),
                text=memory.content,
                text_version=1,
                passages=tuple(Passage(start, end, next(vectors)) for start, end in spans[at]),
                run=memory.run and f"{corpus.name}/{memory.run}",
                previous_ids=latest_of_run[memory.run],
                speaker=memory.speaker,
                role=memory.role,
            )
        )
        if memory.run:
            latest_of_run[memory.run] = (memory_id, *latest_of_run[memory.run][:1])
    return entries


def questions_of(corpus: Corpus, embedder: Embedder) -> list[Question]:
    """Asked at the time of the corpus's last memory."""
    now = corpus.memories[-1].occurred_at or UNDATED
    calibration = calibrate(embedder)
    embedded = [(asked.text, embedder.embed_query(in_first_person(asked.text))) for asked in corpus.questions]
    return [Question(text, vector, now, calibration.scale_for(vector)) for text, vector in embedded]
