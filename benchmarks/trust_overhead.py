"""What auth, limits, redaction and receipts take of a search, by the server's own timers.

python -m benchmarks.trust_overhead path/to/locomo.json
"""

import statistics
from pathlib import Path

import typer

from benchmarks.datasets import load_locomo
from benchmarks.served import Wire, fresh_server, load
from testkit.client import ok

PARTS = ("auth", "limits", "redaction", "receipts")
# Every request is counted as usual, and none is refused.
LIMITS_ON = {"rate_limits": "on"} | dict.fromkeys(("rate_requests", "rate_writes", "rate_searches"), "1000000")
PLAN = {"monthly_actions": 10**9, "stored_memories": 10**9}


def timings(wire: Wire) -> dict[str, float]:
    """The last response's `Server-Timing`, in milliseconds."""
    pairs = (part.split(";dur=") for part in wire.response.headers["Server-Timing"].split(", "))
    return dict.fromkeys(PARTS, 0.0) | {name: float(duration) for name, duration in pairs}


def main(locomo: Path, conversations: int = 3) -> None:
    searches = []
    with fresh_server(**LIMITS_ON) as server:
        owner = server.new_workspace().owner()
        ok(owner.patch("/v1/workspace", json={"limits": PLAN}))
        for corpus, (api, _) in [(corpus, load(owner, corpus)) for corpus in load_locomo(locomo)[:conversations]]:
            wire = Wire(api)
            for question in corpus.questions:
                wire.search(question.text)
                searches.append(timings(wire))
    total = statistics.median(each["total"] for each in searches)
    trust = statistics.median(sum(each[part] for part in PARTS) for each in searches)
    print(f"Median of {len(searches)} searches, inside the server: {total:.2f} ms")
    for part in PARTS:
        print(f"  {part}: {statistics.median(each[part] for each in searches):.2f} ms")
    print(f"Together: {trust:.2f} ms, {trust / total:.1%} of the median search (the aim is under 25%)")


if __name__ == "__main__":
    typer.run(main)
