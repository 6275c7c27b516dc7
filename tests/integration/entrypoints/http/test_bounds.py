"""Nothing that a caller sends, or that a failure leaves, is held without bound."""

import gc
import socket
import weakref
from urllib.parse import urlsplit

import pytest

from counterfoil.entrypoints.http.local.server import MAX_HEAD_BYTES
from counterfoil.ports.table import Put
from testkit.client import eventually, ok, refused
from tests.support.faults import failing

LARGE = " " * 20_000 + "."


def blob_texts(server):
    return sorted(path.read_text().split()[0] for path in (server.backend.folder / "blobs").rglob("text-*"))


def test_the_text_of_a_write_that_never_committed_is_deleted_and_no_other(server, api):
    url = f"/v1/memories/{api.accept('first' + LARGE)['memory_id']}"
    ok(api.patch(url, json={"content": "second" + LARGE}))

    def stores_a_memory(writes):
        return any(isinstance(write, Put) and write.key.sort == "current" for write in writes)

    with failing(server.backend.table, "transact", when=stores_a_memory):
        refused(api.post("/v1/memories", json={"content": "stray" + LARGE}), 503)
        refused(api.patch(url, json={"content": "stray" + LARGE}), 503)
    server.drain()
    assert blob_texts(server) == ["first", "second", "stray", "stray"]
    server.advance(minutes=16)
    server.drain()
    assert blob_texts(server) == ["first", "second"]


@pytest.mark.parametrize("opening", [b"GET /health?", b"GET /health HTTP/1.1\r\nx-filler: "])
def test_a_head_that_never_ends_is_refused_at_the_limit(server, opening):
    address = urlsplit(server.url)
    with socket.create_connection((address.hostname, address.port), 60) as connection:
        connection.sendall(opening.ljust(MAX_HEAD_BYTES + 1, b"a"))
        answer = connection.makefile("rb").read()
    assert answer.startswith(b"HTTP/1.1 431")
    assert b'"code":"headers_too_large"' in answer


def test_the_limit_on_a_head_is_for_each_request_of_a_connection(api):
    for _ in range(3):
        ok(api.get("/health", headers={"x-filler": "a" * 60_000}))


@pytest.mark.parametrize(
    ("url", "body_around"),
    [
        ("/v1/memories/search", lambda keys: {"query": "a", "filters": keys}),
        ("/v1/memories/search", lambda keys: {"query": "a", "filters": {"metadata": keys}}),
        ("/v1/memories/search", lambda keys: {"query": "a", "filters": {"metadata": {"a": keys}}}),
        ("/v1/namespaces", lambda keys: {"name": "a", "sensitive_data": keys}),
    ],
)
def test_an_object_of_too_many_keys_is_refused_before_each_is_looked_at(owner, url, body_around):
    error = refused(owner.post(url, json=body_around(dict.fromkeys(map(str, range(201)), 0))), 400)
    assert "has over 200 keys" in error["message"]


def test_a_bodys_values_are_counted_but_marks_in_its_text_are_not(api):
    refused(api.post("/v1/memories", json={"content": "a", "unknown": [[]] * 500_000}), 413, "body_too_large")
    api.accept("a", unknown='\\"[{,' * 500_000)


def test_only_the_latest_copy_of_the_namespaces_stays_in_memory(server, owner):
    (namespace,) = server.backend.store.namespaces.catalog(owner.session["workspace_id"]).values()
    earlier = weakref.ref(namespace)
    del namespace
    owner.new_namespace("another")
    assert len(ok(owner.get("/v1/namespaces"))["data"]) == 2
    eventually(lambda: (gc.collect(), earlier() is None)[1])
