"""README.md's quick start, in a copy of the checkout where nothing is installed yet."""

import shutil

import pytest

from testkit.servers import PASSWORD, ServerProcess
from tests.e2e.docs.reader import Reader
from tests.support.installs import run
from tests.support.pages import ROOT, Block, blocks_of
from tests.support.tools import require_tools


@pytest.fixture
def clone(tmp_path, monkeypatch):
    require_tools("git", "curl")
    for name in ("PYTHONPATH", "UV_NO_SYNC", "VIRTUAL_ENV", "MAKEFLAGS"):
        monkeypatch.delenv(name, raising=False)
    for name in run("git", "ls-files", "--cached", "--others", "--exclude-standard", cwd=ROOT).splitlines():
        (copy := tmp_path / "clone" / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, copy)
    return tmp_path / "clone"


@pytest.mark.timeout(900)
def test_the_first_command_serves_and_the_next_block_finds_a_memory(clone, tmp_path, tmp_path_factory):
    commands, first_use, *_ = blocks_of("README.md", "sh")
    serve = commands.code.splitlines()[0].partition("#")[0]
    run("bash", "-c", f"{serve} ARGS=--help", cwd=clone)  # installing may take longer than a server is given to start
    on_a_free_port = ["bash", "-c", f'cd "{clone}"; exec {serve} ARGS="$*"']
    with ServerProcess(tmp_path, command=on_a_free_port, owner_password=PASSWORD) as server:
        only_the_key = Block("", "sh", "unset COUNTERFOIL_URL COUNTERFOIL_DATA", [])
        printed = Reader(server, server.url, tmp_path_factory).follow("sh", [only_the_key, first_use])
    assert '"content":"Ada prefers aisle seats"' in printed
