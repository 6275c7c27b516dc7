"""What `serve` makes of a data folder that is not as it left it. `tests/e2e/process/test_serve.py` has more."""

import random
from contextlib import closing
from dataclasses import replace

import pytest

from counterfoil.adapters.local.backend import LocalBackend
from counterfoil.adapters.local.index.embedded import EmbeddedIndex
from counterfoil.domain.errors import Unavailable
from testkit.servers import ServerThread, counterfoil
from tests.support.workspaces import LONG_TEXT


@pytest.fixture
def stopped(tmp_path, embedder):
    with ServerThread(tmp_path / "data", embedder) as server:
        server.access = server.new_workspace()
        server.known = server.access.client().accept(LONG_TEXT)["memory_id"]
        server.drain()
    return server


def test_an_index_with_any_page_or_header_field_spoilt_is_whole_or_begun_again(stopped, embedder, tmp_path):
    whole, chance, page = (stopped.backend.folder / "index/index.sqlite").read_bytes(), random.Random(1), 8192
    spots = [*((at, 4) for at in range(0, 100, 4)), *((at, page) for at in range(0, len(whole), page))]
    spoilt = [whole[:at] + chance.randbytes(size) + whole[at + size :] for at, size in spots]
    for number, data in enumerate([b"", b"garbage" * 999, whole[: len(whole) // 2], *spoilt]):
        (folder := tmp_path / str(number)).mkdir()
        (folder / "index.sqlite").write_bytes(data)
        with closing(EmbeddedIndex(folder, embedder.name, embedder.dimensions)) as index:
            assert index.needs_rebuild or "lighthous" in index.term_dictionary()
            index.mark_rebuilt()


def test_a_damaged_index_is_rebuilt_from_the_table(stopped, serve):
    (stopped.backend.folder / "index/index.sqlite").write_bytes(b"garbage" * 999)
    server = serve(stopped.backend.folder)
    assert replace(stopped.access, url=server.url).client().found("lighthouse") == [stopped.known]


def test_a_damaged_table_is_named_and_left_as_it_is(stopped):
    (table := stopped.backend.folder / "table.sqlite").write_bytes(b"garbage" * 999)
    with pytest.raises(Unavailable, match="Restore a backup"):
        LocalBackend(stopped.backend.folder)
    assert table.read_bytes() == b"garbage" * 999


def test_a_model_that_is_not_cached_is_named_when_the_hub_is_out_of_reach(tmp_path, monkeypatch):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "empty"))
    run = counterfoil("serve", "--data", tmp_path / "data", "--port", 0)
    [line] = run.stderr.splitlines()
    assert (run.returncode, "could not be loaded" in line, "a folder that holds" in line) == (1, True, True)
    assert "ak_" not in run.stdout


def test_a_folder_that_others_can_enter_shows_them_no_memory(tmp_path, serve):
    (tmp_path / "open").mkdir(mode=0o755)
    server = serve(tmp_path / "open")
    server.new_workspace().client().accept(LONG_TEXT)
    server.drain()
    assert [path.name for path in server.backend.folder.iterdir() if path.stat().st_mode & 0o077] == []
