"""Loads the model-labelled samples, and scores redaction against them.

In samples.txt each line is one sample. ⟦Brackets⟧ mark what must go, and the rest must stay. ⏎ is a line feed and ⇥ a
tab. So that the file holds nothing for a secret scanner, «A32», «U16» and «H40» stand for that many random
alphanumeric, upper-case or hex characters, «card» for a number that passes as a card («card4», in groups), and «» for
nothing. Every second sample is held out: the rules are not tuned on it, and its errors are counted but never shown.
"""

import json
import random
import re
import string
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from counterfoil.redaction import MARKER
from counterfoil.redaction.metadata import redact_json
from counterfoil.redaction.text import redact_text

_ALPHABETS = {"A": string.ascii_letters + string.digits, "U": string.ascii_uppercase, "H": "0123456789abcdef"}


class Sample(NamedTuple):
    section: str
    held_out: bool
    text: str
    sensitive: list[range]


class Score(NamedTuple):
    output: str
    caught: int
    """How many sensitive values lost every letter and digit."""
    damaged: bool
    """Whether any other letter or digit went."""


def load_samples() -> Iterator[Sample]:
    sections = Path(__file__).with_name("samples.txt").read_text(encoding="utf-8").split("\n== ")[1:]
    for section, *lines in map(str.splitlines, sections):
        for number, line in enumerate(filter(None, lines)):
            text, sensitive = "", []
            for position, part in enumerate(re.split("[⟦⟧]", _expand(line))):
                if position % 2:
                    sensitive.append(range(len(text), len(text) + len(part)))
                text += part
            yield Sample(section, bool(number % 2), text, sensitive)


def score(sample: Sample) -> Score:
    if sample.section == "metadata":
        output = json.dumps(redact_json(json.loads(sample.text)).value, ensure_ascii=False)
        kept = output.replace(f'"{MARKER}"', MARKER).split(MARKER)
    else:
        output = redact_text(sample.text).value
        kept = output.split(MARKER)
    aligned = re.fullmatch("(.+?)".join(map(re.escape, kept)), sample.text, re.DOTALL)
    assert aligned, "redaction only replaces"
    removed = {at for group in range(1, len(kept)) for at in range(*aligned.span(group))}
    letters = {at for at, character in enumerate(sample.text) if character.isalnum()}
    caught = sum(letters.intersection(span) <= removed for span in sample.sensitive)
    return Score(output, caught, damaged=bool((removed & letters).difference(*sample.sensitive)))


def _expand(line: str) -> str:
    rng = random.Random(line)

    def fill(match: re.Match[str]) -> str:
        name = match[1]
        if name.startswith("card"):
            return (" " if name == "card4" else "").join(re.findall("....", _card_number(rng)))
        return "".join(rng.choices(_ALPHABETS[name[0]], k=int(name[1:]))) if name else ""

    return re.sub(r"«(\w*)»", fill, line).replace("⏎", "\n").replace("⇥", "\t")


def _card_number(rng: random.Random) -> str:
    body = rng.choice(["45", "49", "51", "55"]) + "".join(rng.choices(string.digits, k=13))
    total = sum(sum(divmod(int(digit) * (2 - at % 2), 10)) for at, digit in enumerate(body))
    return f"{body}{-total % 10}"
