"""How an import's time and memory grow with its text, from 100 KB to 1 MiB.

python -m benchmarks.imports path/to/locomo.json
"""

import base64
import time
from itertools import cycle, islice
from pathlib import Path

import typer

from benchmarks.datasets import load_locomo
from benchmarks.served import fresh_server, peak_megabytes
from testkit.client import Client, ok

SIZES = (100_000, 330_000, 1_048_576)


def main(locomo: Path) -> None:
    turns = [memory.content for corpus in load_locomo(locomo) for memory in corpus.memories]
    # Numbered, so that no passage repeats.
    lines = (f"{number}. {turn}" for number, turn in enumerate(islice(cycle(turns), 12_000)))
    text = "\n\n".join(lines).encode("ascii", "ignore")
    print("| Bytes | Until accepted | Until searchable | Seconds per MB | Added peak memory |\n|---|---|---|---|---|")
    for size in SIZES:
        with fresh_server() as server:
            api = server.new_workspace().client()
            _import(api, text[-5000:])
            before = peak_megabytes(server.process.pid)
            accepted, searchable = _import(api, text[:size])
            added = peak_megabytes(server.process.pid) - before
        print(f"| {size:,} | {accepted:.2f} s | {searchable:.1f} s | {searchable * 1e6 / size:.1f} | {added:.0f} MB |")


def _import(api: Client, data: bytes) -> tuple[float, float]:
    body = {"kind": "file", "filename": "chat.txt", "data_base64": base64.b64encode(data).decode()}
    start = time.perf_counter()
    accepted = ok(api.post("/v1/ingest", json=body), 202)
    answered = time.perf_counter() - start
    while not api.job(accepted)["terminal"]:
        time.sleep(0.05)
    api.wait(accepted)
    return answered, time.perf_counter() - start


if __name__ == "__main__":
    typer.run(main)
