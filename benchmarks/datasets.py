"""Public question sets as memories, and questions whose evidence is known."""

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

FITTED_CONVERSATIONS = 3
"""Weights are fitted on LoCoMo's first so many conversations, and checked on the rest."""


@dataclass(frozen=True, slots=True)
class Memory:
    key: str
    content: str
    run: str | None = None
    occurred_at: datetime | None = None
    speaker: str | None = None


@dataclass(frozen=True, slots=True)
class Question:
    text: str
    evidence: frozenset[str]
    """The keys of the memories that answer it."""

    def recall(self, found_keys: Iterable[str]) -> float:
        return len(self.evidence.intersection(found_keys)) / len(self.evidence)


@dataclass(frozen=True, slots=True)
class Corpus:
    """What goes into one namespace, in order."""

    name: str
    memories: list[Memory]
    questions: list[Question]

    def cut(self, memories: int, questions: int) -> "Corpus":
        return Corpus(self.name, self.memories[:memories], self.questions[:questions])


def load_locomo(path: Path) -> list[Corpus]:
    """A corpus for each conversation: a memory for each turn, and the questions of categories 1 to 4 with evidence."""
    corpora = []
    for sample in json.loads(path.read_bytes()):
        memories = _turns(sample["conversation"])
        keys = {memory.key for memory in memories}
        questions = [
            Question(asked["question"], evidence)
            for asked in sample["qa"]
            if asked["category"] <= 4
            and (evidence := frozenset(re.findall(r"D\d+:\d+", " ".join(asked.get("evidence", [])))) & keys)
        ]
        corpora.append(Corpus(sample["sample_id"], memories, questions))
    return corpora


def load_jsquad(path: Path) -> Corpus:
    """A memory for each paragraph, which is the evidence for its own questions."""
    memories: dict[str, Memory] = {}
    questions = []
    for article in json.loads(path.read_bytes())["data"]:
        for paragraph in article["paragraphs"]:
            memory = memories.setdefault(paragraph["context"], Memory(f"P{len(memories)}", paragraph["context"]))
            questions += [Question(asked["question"], frozenset({memory.key})) for asked in paragraph["qas"]]
    return Corpus("jsquad", list(memories.values()), questions)


def _turns(conversation: dict[str, Any]) -> list[Memory]:
    memories = []
    sittings = [name for name in conversation if re.fullmatch(r"session_\d+", name)]
    for sitting in sorted(sittings, key=lambda name: int(name.removeprefix("session_"))):
        moment = datetime.strptime(conversation[f"{sitting}_date_time"], "%I:%M %p on %d %B, %Y").replace(tzinfo=UTC)
        for turn in conversation[sitting]:
            caption = f" [shares {turn['blip_caption']}]" if turn.get("blip_caption") else ""
            content = f"{turn['speaker']}: {turn['text']}{caption}"
            memories.append(Memory(turn["dia_id"], content, sitting, moment, turn["speaker"]))
    return memories
