"""What redaction changes in ordinary text, what it costs, and how its time grows on hostile input.

Run: python -m benchmarks.redaction LOCOMO.json JSQUAD.json
"""

import argparse
import json
from collections import Counter
from difflib import SequenceMatcher
from functools import partial
from pathlib import Path
from statistics import median
from time import process_time
from timeit import repeat

from counterfoil.redaction.text import redact_text

MIB = 1 << 20
CUES = "tel password: - "  # so that no finder is skipped for want of a cue
HOSTILE_UNITS = (
    *("1", "1 ", "1-", "１", "4242 ", "+1 ", "+49 1 2 3 4 5 6 7 8 ", "+12025550143", "tel 1234567 ", "DE89 "),
    *(".", "a.", "a@", "a@a.", "a@b.co ", "山@", "eyJ-", "sk-", "token=", "password:'", "://a:", "bearer "),
    "-----BEGIN PRIVATE" + " KEY-----",
)


def locomo_turns(path: Path) -> list[str]:
    parts = (part for sample in json.loads(path.read_bytes()) for part in sample["conversation"].values())
    return [turn["text"] for part in parts if isinstance(part, list) for turn in part]


def jsquad_paragraphs(path: Path) -> list[str]:
    articles = json.loads(path.read_bytes())["data"]
    return [paragraph["context"] for article in articles for paragraph in article["paragraphs"]]


def seconds(text: str, runs: int) -> float:
    """Processor time, which other work on the machine disturbs less than it does the clock."""
    return min(repeat(partial(redact_text, text), timer=process_time, number=1, repeat=runs))


def report_changes(name: str, texts: list[str]) -> None:
    changed = [(text, result) for text in texts if (result := redact_text(text)).kinds]
    kinds = Counter(kind for _, result in changed for kind in result.kinds)
    cost = median(seconds(text, 3) for text in texts)
    print(f"{name}: {len(changed)} of {len(texts)} changed {dict(kinds)}")
    print(f"  median {median(map(len, texts)):.0f} characters, {cost * 1e6:.1f} µs")
    for text, result in changed:
        edits = [edit for edit in SequenceMatcher(None, text, result.value).get_opcodes() if edit[0] != "equal"]
        print(f"  {', '.join(result.kinds)}: {text[max(edits[0][1] - 20, 0) : edits[-1][2] + 20]!r}")


def report_growth() -> None:
    print(f"\n{'repeated unit':32}{'1 MiB, s':>10}{'over 128 KiB':>14}  (8 is linear, 64 quadratic)")
    for unit in HOSTILE_UNITS:
        small, large = (seconds(CUES + unit * (size // len(unit.encode())), 2) for size in (MIB // 8, MIB))
        print(f"{unit!r:32}{large:10.2f}{large / small:14.1f}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("locomo", type=Path)
    parser.add_argument("jsquad", type=Path)
    arguments = parser.parse_args()
    report_changes("LoCoMo turns", locomo_turns(arguments.locomo))
    report_changes("JSQuAD paragraphs", jsquad_paragraphs(arguments.jsquad))
    report_growth()


if __name__ == "__main__":
    main()
