"""How long an erased word stays in the data folder, and how long searches wait for the scrub that removes it.

python -m benchmarks.erasure [--size 3000]
"""

import statistics
import time
from contextlib import suppress
from pathlib import Path

import typer

from benchmarks.served import Wire, fresh_server, milliseconds
from testkit.client import eventually, ok
from testkit.servers import new_word

SCOPE_SIZE = 200


def holds(folder: Path, word: str) -> bool:
    for path in folder.rglob("*"):
        with suppress(FileNotFoundError, IsADirectoryError):
            if word.encode() in path.read_bytes():
                return True
    return False


def main(size: int = 3000) -> None:
    with fresh_server() as server:
        api = server.new_workspace().owner().new_key(scopes=["memory.erase"])
        wire, word = Wire(api), new_word()
        api.add_all({"content": f"Order {n} was sent late.", "scope": f"user-{n // SCOPE_SIZE}"} for n in range(size))
        memory_id = api.add(f"The password is {word}")
        usual = statistics.median(milliseconds(wire.search, ["late orders"] * 50))

        started = time.perf_counter()
        ok(api.delete(f"/v1/memories/{memory_id}", params={"mode": "hard_delete"}))
        meanwhile = milliseconds(wire.search, ["late orders"] * 20)
        while holds(server.data, word):
            meanwhile += milliseconds(wire.search, ["late orders"] * 20)
        gone_after = time.perf_counter() - started

        started = time.perf_counter()
        url = f"/v1/erasures/{ok(api.post('/v1/erasures', json={'scope': 'user-0'}), 202)['id']}"
        eventually(lambda: ok(api.get(url))["receipt_id"])
        scope_seconds = time.perf_counter() - started

        print(f"{size} memories, a table of {(server.data / 'table.sqlite').stat().st_size / 1e6:.0f} MB")
        print(f"A hard-deleted word was in no file after {gone_after:.1f} s")
        print(
            f"The slowest search meanwhile took {max(meanwhile):.0f} ms, {max(meanwhile) / usual:.0f} times the usual"
        )
        print(f"Erasing a scope of {SCOPE_SIZE} completed in {scope_seconds:.1f} s")


if __name__ == "__main__":
    typer.run(main)
