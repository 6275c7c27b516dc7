"""Every code block of the README and the docs is run against a real server, parsed, or marked with why it is not."""

import json
import re
import tomllib
from pathlib import Path

import pytest
import yaml

from testkit.receivers import Receiver
from testkit.servers import PASSWORD, ServerProcess
from tests.e2e.docs.reader import Reader
from tests.support.pages import PAGES, ROOT, Block, blocks_of

RUN = ("sh", "python", "ts")
PARSED = {"json": json.loads, "toml": tomllib.loads, "yaml": yaml.safe_load}
SHOWN = ("text", "mermaid")


def to_run(page, language):
    return [block for block in blocks_of(page, language) if not block.is_excused]


def shows(block, printed):
    """Whether the block is part of the output, ignoring whitespace. `...` matches any text, in JSON within a string."""
    parts = "".join(block.code.split()).split("...")
    gap = '[^"]*' if block.language == "json" else ".*?"
    return bool(re.search(gap.join(map(re.escape, parts)), "".join(printed.split())))


@pytest.fixture
def reader(tmp_path, tmp_path_factory):
    with ServerProcess(tmp_path, owner_password=PASSWORD, rate_limits="on") as server, Receiver() as site:
        yield Reader(server, f"http://127.0.0.1:{site.server_port}", tmp_path_factory)


@pytest.mark.parametrize("page", PAGES)
def test_every_block_is_accounted_for(page):
    for block in blocks_of(page):
        assert block.language in (*RUN, *PARSED, *SHOWN), f"{block.place} needs one of these languages"
        if block.language in PARSED:
            PARSED[block.language](block.code)
        if block.marked("output"):
            assert any(to_run(page, language) for language in RUN), f"no example could print {block.place}"
        for test in block.marked("run by"):
            assert Path(page).name in (ROOT / test).read_text(), f"{test} does not read {block.place}"


@pytest.mark.parametrize("page", [page for page in PAGES if any(to_run(page, language) for language in RUN)])
def test_the_examples_run(page, reader):
    output = ""
    for language in RUN:
        if blocks := to_run(page, language):
            printed = reader.follow(language, blocks)
            for block in blocks:
                assert all(text in printed for text in block.marked("prints")), f"{block.place} printed {printed}"
            output += printed
    for block in blocks_of(page):
        assert not block.marked("output") or shows(block, output), f"{block.place} is not in {output}"


def test_a_shown_response_must_match_what_was_printed():
    shown = Block("a page", "json", '{"id": "...", "stage": "done"}', [])
    assert shows(shown, '{\n  "id": "m1",\n  "stage": "done"\n}')
    assert not shows(shown, '{"id": "m1", "stage": "failed"} {"id": "m2", "kind": "a", "stage": "done"}')


def test_an_example_that_is_wrong_or_would_leave_the_machine_fails(reader):
    for code, complaint in {
        "curl $COUNTERFOIL_URL/v1/memories | cat\ntrue": "401",
        "no-such-tool": "command not found",
        "echo https://elsewhere.invalid": "only loopback",
    }.items():
        with pytest.raises(AssertionError, match=complaint):
            reader.follow("sh", [Block("a page", "sh", code, [])])
