from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import httpx
import pytest

from testkit.client import eventually
from testkit.servers import ServerProcess


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    with ServerProcess(tmp_path_factory.mktemp("stress")) as server:
        yield server


def test_twelve_threads_in_two_workspaces_never_see_each_others_data(running):
    workspaces = {team: running.new_workspace() for team in ("red", "blue")}

    def work(thread):
        team = ("red", "blue")[thread % 2]
        api = workspaces[team].client(x_agentics_run=f"run-{thread}")
        for turn in range(8):
            text = f"{team} secret {thread} {turn}"
            memory = api.memory(api.add(text))
            assert (memory["content"], memory["provenance"]["run_id"]) == (text, f"run-{thread}")
            seen = [hit["content"] for hit in api.search("red blue secret", k=50)["hits"]]
            seen += [row["excerpt"] for row in api.every_row("/v1/memories", limit=100)]
            assert {each.split()[0] for each in seen} == {team}

    with ThreadPoolExecutor(12) as pool:
        list(pool.map(work, range(12)))
    assert [len(access.client().exported()) for access in workspaces.values()] == [48, 48]


def test_every_acknowledged_memory_becomes_searchable_after_kill_9(running):
    api, acknowledged = running.new_workspace().client(), {}

    def add(number):
        with suppress(httpx.TransportError):
            acknowledged[number] = api.accept(f"parcel code{number} is on the shelf")

    with ThreadPoolExecutor(4) as pool:
        adding = pool.map(add, range(150))
        eventually(lambda: len(acknowledged) >= 60)
        running.kill()
        list(adding)
    assert len(acknowledged) < 150
    running.start()
    api.wait(*acknowledged.values())
    for number, accepted in acknowledged.items():
        assert api.found(f"code{number}", k=1) == [accepted["memory_id"]]
