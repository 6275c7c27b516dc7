"""What redaction catches, what it changes in ordinary text, what it costs, and how its time grows on hostile input.

Run: python -m benchmarks.redaction [--data FOLDER] [--growth] [--verbose]
"""

import argparse
import json
import sysconfig
from collections import Counter
from functools import partial
from pathlib import Path
from statistics import median
from time import process_time
from timeit import repeat

from benchmarks.redaction.labelled import load_samples, score
from counterfoil.redaction import MARKER
from counterfoil.redaction.text import redact_text

MIB = 1 << 20
CUES = "tel password: - "  # so that no finder is skipped for want of a cue
HOSTILE_UNITS = (
    *("1", "1 ", "1-", "１", "4242 ", "+1 ", "+49 1 2 3 4 5 6 7 8 ", "+12025550143", "tel 1234567 ", "DE89 "),
    *(".", "a.", "a@", "a@a.", "a@b.co ", "山@", "eyJ-", "sk-", "token=", "password:'", "://a:", "bearer "),
    *(
        "ssh a@b.co ",
        "ssh -i ",
        "x=a@b.cc(",
        "f(token=abcdefgh, ",
        "id 4242424242424242,",
        "138 1234 5678 ",
        "发给山@山.山",
    ),
    *("\nid,phone", "\nid,phone\n1,2", '\nid,phone\n"', "\nid|phone\n", ",phone", "\npassword", "\n|password|a1"),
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


def library_sources() -> list[str]:
    """Return the top-level modules of Python's standard library."""
    return [path.read_text(encoding="utf-8") for path in sorted(Path(sysconfig.get_path("stdlib")).glob("*.py"))]


def report_labelled(*, held_out: bool, verbose: bool) -> None:
    scores = [(sample, score(sample)) for sample in load_samples() if sample.held_out == held_out]
    caught, values = sum(result.caught for _, result in scores), sum(len(sample.sensitive) for sample, _ in scores)
    damaged = sum(result.damaged for _, result in scores)
    print(f"{'Held-out' if held_out else 'Tuning'} half: {caught} of {values} sensitive values caught, ", end="")
    print(f"ordinary text changed in {damaged} of {len(scores)} samples")
    for sample, result in scores:
        if verbose and not held_out and (result.damaged or result.caught < len(sample.sensitive)):
            print(f"  {'changed' if result.damaged else 'missed'}: {sample.text!r} -> {result.output!r}")


def report_changes(name: str, texts: list[str], *, verbose: bool) -> None:
    changed = [result for text in texts if (result := redact_text(text)).kinds]
    lines = [line for result in changed for line in result.value.splitlines() if MARKER in line]
    kinds = Counter(kind for result in changed for kind in result.kinds)
    cost = median(seconds(text, 1) for text in texts)
    print(f"{name}: {len(lines)} of {sum(len(text.splitlines()) for text in texts)} lines changed {dict(kinds)}")
    print(f"  median {median(map(len, texts)):.0f} characters, {cost * 1e6:.1f} µs")
    for line in lines if verbose else ():
        print(f"  {line[max(line.index(MARKER) - 60, 0) :].strip()[:120]}")


def report_growth() -> None:
    print(f"\n{'repeated unit':32}{'1 MiB, s':>10}{'over 128 KiB':>14}  (8 is linear, 64 quadratic)")
    for unit in HOSTILE_UNITS:
        small, large = (seconds(CUES + unit * (size // len(unit.encode())), 2) for size in (MIB // 8, MIB))
        print(f"{unit!r:32}{large:10.2f}{large / small:14.1f}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, help="the folder that DATA.md describes")
    parser.add_argument("--growth", action="store_true", help="time hostile input too")
    parser.add_argument("--verbose", action="store_true", help="show the errors, except those in the held-out half")
    arguments = parser.parse_args()
    for held_out in (False, True):
        report_labelled(held_out=held_out, verbose=arguments.verbose)
    corpora = {"Standard library": library_sources()}
    if arguments.data:
        corpora["LoCoMo turns"] = locomo_turns(arguments.data / "locomo-first5.json")
        corpora["JSQuAD paragraphs"] = jsquad_paragraphs(arguments.data / "jsquad-first-half.json")
    for name, texts in corpora.items():
        report_changes(name, texts, verbose=arguments.verbose)
    if arguments.growth:
        report_growth()


if __name__ == "__main__":
    main()
