import json

import pytest

from testkit.client import Client, ok, refused

MIB = 1024 * 1024


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({}, "content"),
        ({"content": ""}, "content"),
        ({"content": " \n"}, "content"),
        ({"content": 7}, "content"),
        ({"content": "x", "metadata": [1]}, "metadata"),
        ({"content": "x", "metadata": json.loads('{"a":' * 40 + "1" + "}" * 40)}, "metadata"),
        ({"content": "x", "playground": "yes"}, "playground"),
        ({"content": "x", "occurred_at": "yesterday"}, "occurred_at"),
        ({"content": "x", "occurred_at": "2026"}, "occurred_at"),
        ({"content": "x", "occurred_at": "0001-01-01T00:00:00+14:00"}, "occurred_at"),
        ({"content": "x", "importance": 2}, "importance"),
        ({"content": "x", "scope": ""}, "scope"),
        ({"content": "x", "scope": "s" * 513}, "scope"),
        (["content"], "body"),
    ],
)
def test_a_wrong_field_is_named_and_nothing_is_written(api, body, field):
    error = refused(api.post("/v1/memories", json=body), 400, "invalid_request")
    assert error["details"]["field"] == field
    assert error["message"].startswith(field)
    assert api.exported() == []


@pytest.mark.parametrize(
    ("path", "raw"),
    [
        ("/v1/memories", b'{"content": "unfinished'),
        ("/v1/memories", b'{"content": "\xff\xfe"}'),
        ("/v1/memories", b'{"content": "x", "metadata": {"n": NaN}}'),
        ("/v1/memories", b'{"content": "x", "metadata": {"n": 1e999}}'),
        ("/v1/memories", b'{"content": "x", "metadata": {"n": ' + b"9" * 5000 + b"}}"),
        ("/v1/memories", b"[" * 100_000),
        ("/v1/memories", rb'{"content": "ship it \ud83e"}'),
        ("/v1/memories", rb'{"content": "x", "metadata": {"\ud83e": 1}}'),
        ("/v1/memories", rb'{"content": "x", "metadata": {"k": "\ud83e"}}'),
        ("/v1/memories/search", rb'{"query": "\ud83e"}'),
    ],
    ids=range(10),
)
def test_a_body_that_cannot_be_read_is_a_400(api, path, raw):
    refused(api.post(path, content=raw), 400)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_json_is_read_as_editors_save_it(api, encoding):
    raw = '{"content": "café \\ud83e\\udd8a", "metadata": null}\r\n'.encode(encoding)
    accepted = ok(
        api.post("/v1/memories", content=raw, headers={"content-type": "application/x-www-form-urlencoded"}), 202
    )
    assert api.memory(accepted["memory_id"])["content"] == "café 🦊"


def test_sizes_are_limited_in_bytes(api):
    error = refused(api.post("/v1/memories", json={"content": "é" * (MIB // 2) + "x"}), 413, "content_too_large")
    assert error["details"]["limit_bytes"] == MIB
    padding = 65_536 - len('{"k":""}')
    error = refused(api.post("/v1/memories", json={"content": "x", "metadata": {"k": "y" * (padding + 1)}}), 413)
    assert (error["code"], error["details"]["limit_bytes"]) == ("metadata_too_large", 65_536)
    assert api.exported() == []
    api.add("x", metadata={"k": "y" * padding})


def test_an_oversized_body_is_a_413(api):
    # On AWS the gateway answers this itself, in its own words.
    assert api.post("/v1/memories", json={"content": "x" * (11 * MIB)}).status_code == 413


@pytest.mark.parametrize(
    "params",
    [
        {"limit": 0},
        {"limit": 101},
        {"limit": "many"},
        {"page": 0},
        {"page": 402},
        {"page": 1, "cursor": "x"},
        {"cursor": "not a cursor"},
        {"cursor": "é"},
        {"sort": "oldest"},
        {"include_playground": "perhaps"},
        {"scope": ""},
    ],
    ids=str,
)
def test_a_wrong_list_parameter_is_a_400_that_names_it(api, params):
    assert next(iter(params)) in refused(api.get("/v1/memories", params=params), 400)["message"]


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({"query": ""}, "query"),
        ({"query": "x" * 2001}, "query"),
        ({"k": 0}, "k"),
        ({"k": 51}, "k"),
        ({"token_budget": 199}, "token_budget"),
        ({"namespace_ids": []}, "namespace_ids"),
        ({"filters": {"colour": "red"}}, "filters.colour"),
        ({"filters": {"since": "soon"}}, "filters.since"),
        ({"filters": {"metadata": {"n": {"near": 3}}}}, "filters.metadata.n.near"),
        ({"filters": {"metadata": {"n": {"gt": True}}}}, "filters.metadata.n.gt"),
        ({"filters": {"metadata": {"n": [1]}}}, "filters.metadata.n"),
    ],
)
def test_a_wrong_search_is_a_400_that_names_the_field(api, body, field):
    assert refused(api.post("/v1/memories/search", json={"query": "x"} | body), 400)["details"]["field"] == field


@pytest.mark.parametrize("kind", ["memories", "ingest", "namespaces"])
@pytest.mark.parametrize("unknown", ["00000000-0000-4000-8000-000000000000", "nonsense", "x" * 3000], ids=len)
def test_an_unknown_id_is_a_404(api, kind, unknown):
    refused(api.get(f"/v1/{kind}/{unknown}"), 404)


def test_an_unknown_route_is_a_404(access):
    refused(Client(access.url).get("/v1/nothing-here"), 404, "route_not_found")
