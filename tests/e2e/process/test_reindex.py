"""`counterfoil reindex` on one machine."""

import json
import sqlite3
from contextlib import closing

import pytest

from counterfoil.features.ingest.rebuild import unfinished_rebuild
from testkit.servers import ServerProcess, counterfoil


def test_it_replaces_another_models_index_once_the_server_has_stopped(tmp_path):
    with ServerProcess(tmp_path) as server:
        api = server.new_workspace().client()
        memory_id = api.add("Ada prefers aisle seats")
        refused = counterfoil("reindex", "--data", server.data, "--json")
        assert "Stop it first" in json.loads(refused.stdout)["error"]["message"] in refused.stderr
        server.stop()
        with closing(sqlite3.connect(server.data / "index/index.sqlite")) as index, index:
            assert index.execute("UPDATE settings SET value = 'earlier' WHERE name = 'model'").rowcount == 1
        assert "counterfoil reindex" in counterfoil("serve", "--data", server.data, "--port", 0).stderr

        run = counterfoil("reindex", "--data", server.data, "--json")
        assert (run.returncode, run.stdout) == (0, '{"indexed": 1}\n'), run.stderr
        server.start()
        assert api.found("Where does she sit on a plane?") == [memory_id]


def test_an_interrupted_one_goes_on_from_where_it_was(server, owner):
    clients = [owner.new_key(owner.new_namespace(name)["id"]) for name in ("one", "two", "three")]
    ids = [client.accept("The ferry leaves at noon.")["memory_id"] for client in clients]
    server.drain()

    def interrupt(done):
        if done == 2:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        server.backend.reindex(interrupt)
    server.backend.index.close()
    del server.backend.index
    reported = []
    server.backend.reindex(reported.append)
    assert reported == [2, 3]
    assert unfinished_rebuild(server.backend) is None
    assert [client.found("ferry") for client in clients] == [[each] for each in ids]
