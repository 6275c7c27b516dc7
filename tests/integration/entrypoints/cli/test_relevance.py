"""`search` and `context` show relevance, and say when nothing is relevant."""

import re

from tests.support.faults import failing


def test_relevance_is_shown_and_stays_out_of_a_piped_pack(cli):
    cli("add", "Ada prefers aisle seats")
    [hit] = cli.json("search", "Which seats does Ada prefer?")["hits"]
    found = cli("search", "Which seats does Ada prefer?")
    assert f"relevance {hit['relevance']:.0%}" in found.out
    assert found.err == ""
    pack = cli("context", "Which seats does Ada prefer?")
    assert re.fullmatch(r"- \[.*\] Ada prefers aisle seats \(memory .*\)\n", pack.out)
    assert pack.err == f"Best relevance: {hit['relevance']:.0%}\n"


def test_an_off_topic_query_is_told_from_a_budget_that_is_too_small(cli):
    cli("add", "Ada prefers aisle seats")
    found = cli("search", "How do volcanoes form?")
    assert "Nothing is relevant" in found.err
    assert "aisle seats" in found.out
    pack = cli("context", "How do volcanoes form?")
    assert (pack.out, pack.err) == ("", "Nothing is relevant to that query, so the pack is empty.\n")
    assert "--max-tokens" in cli("context", "aisle seats", "--max-tokens", "1").err


def test_an_outage_is_not_taken_for_irrelevance(cli, server):
    cli("add", "Ada prefers aisle seats")
    with failing(server.backend.embedder, "embed_query"):
        for command in ("search", "context"):
            notes = cli(command, "Where does she sit?").err
            assert "less than whole" in notes
            assert "Nothing is relevant" not in notes
