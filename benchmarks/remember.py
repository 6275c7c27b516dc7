"""What API B's promises cost: being searchable on return, and a context pack.

python -m benchmarks.remember path/to/locomo.json
"""

import statistics
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

import typer

from benchmarks.datasets import load_locomo
from benchmarks.served import Wire, fresh_server, load, milliseconds

_POLL_SECONDS = 0.005


def main(locomo: Path, rounds: int = 150) -> None:
    known, other = load_locomo(locomo)[:2]
    with fresh_server() as server:
        wire = Wire(load(server.new_workspace().owner(), known)[0])

        def wait(accepted: Any) -> None:
            while not wire.call("GET", f"/v1/ingest/{accepted['job_id']}")["terminal"]:
                time.sleep(_POLL_SECONDS)

        def write_and_find(route: str, text: str) -> float:
            """Each write has a scope of its own, so that neither way meets the other's copy."""
            scope, start = f"{route} {time.perf_counter_ns()}", time.perf_counter()
            accepted = wire.call("POST", route, {"content": text, "scope": scope})
            if route == "/v1/memories":
                wait(accepted)
            hits = wire.search(text, scope=scope)["hits"]
            spent = time.perf_counter() - start
            if [hit["memory_id"] for hit in hits] != [accepted["memory_id"]]:
                raise RuntimeError(f"What {route} stored was not found")
            wait(accepted)  # or this job would slow the next write
            return spent * 1000

        def timed(call: Callable[[str], object]) -> Callable[[str], float]:
            return lambda text: milliseconds(call, [text])[0]

        reads = {
            "search (k=8)": timed(lambda query: wire.search(query, k=8)),
            "B's search (limit=8)": timed(
                lambda q: wire.call("GET", f"/v1/recall?{urlencode({'query': q, 'limit': 8})}")
            ),
            "context pack (8 items)": timed(lambda query: wire.call("POST", "/v1/recall/context", {"query": query})),
        }
        compare(reads, [question.text for question in known.questions[:rounds]])
        writes = {
            "add, wait, search": lambda text: write_and_find("/v1/memories", text),
            "remember, search": lambda text: write_and_find("/v1/remember", text),
        }
        compare(writes, [memory.content for memory in other.memories[:rounds]])


def compare(ways: Mapping[str, Callable[[str], float]], inputs: Sequence[str]) -> None:
    """Takes the ways in turns, each going first as often as the others, and prints medians against the first."""
    names = list(ways)
    times: dict[str, list[float]] = {name: [] for name in names}
    for turn, text in enumerate(inputs):
        for name in names[turn % len(names) :] + names[: turn % len(names)]:
            times[name].append(ways[name](text))
    for name in names:
        median = statistics.median(times[name])
        print(f"{name:24} {median:7.2f} ms  {median / statistics.median(times[names[0]]):.2f} times")


if __name__ == "__main__":
    typer.run(main)
