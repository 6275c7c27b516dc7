"""The proxy refuses what Serverless refuses, or the adapter's tests behind it would prove little."""

import json

import boto3
import httpx
import pytest
from opensearchpy import Urllib3AWSV4SignerAuth

pytestmark = pytest.mark.aws


def send(collection, method, path, body=None, service="aoss", **options):
    sign = Urllib3AWSV4SignerAuth(boto3.Session().get_credentials(), "us-east-1", service)
    content = json.dumps(body).encode() if body else b""
    headers = sign(method, collection.url + path, content) | {"Content-Type": "application/json"}
    return httpx.request(method, collection.url + path, headers=headers, **({"content": content} | options))


def vector_index(**options):
    field = {"type": "knn_vector", "dimension": 2, **options}
    return {"settings": {"index": {"knn": True}}, "mappings": {"properties": {"v": field}}}


@pytest.mark.parametrize(
    ("method", "path", "body", "status"),
    [
        ("POST", "/notes/_refresh", None, 404),
        ("PUT", "/notes/_doc/1?refresh=true", {"a": 1}, 400),
        ("POST", "/_bulk?refresh=wait_for", None, 400),
        ("POST", "/notes/_delete_by_query", None, 404),
        ("POST", "/notes/_update_by_query", None, 404),
        ("GET", "/_cluster/health", None, 404),
        ("GET", "/", None, 404),
        ("PUT", "/notes", vector_index(method={"name": "hnsw", "engine": "lucene"}), 400),
        ("PUT", "/notes", vector_index(mode="in_memory"), 400),
        ("PUT", "/notes", vector_index(compression_level="4x"), 400),
    ],
)
def test_unsupported_calls_are_refused(collection, method, path, body, status):
    response = send(collection, method, path, body)
    assert response.status_code == status
    assert "not supported" in response.json()["error"]["reason"]


def test_a_request_must_be_signed_whole_and_for_aoss(collection):
    assert httpx.get(f"{collection.url}/notes/_search").status_code == 403
    assert send(collection, "GET", "/notes/_search", service="es").status_code == 403
    assert send(collection, "POST", "/notes/_search", content=b"{}").status_code == 403
    assert send(collection, "POST", "/notes/_search", content=iter([b"{}"])).status_code == 411


def test_a_write_stays_hidden_and_its_vector_must_be_asked_for(collection):
    collection.lag_seconds = 600
    send(collection, "PUT", "/hidden", vector_index()).raise_for_status()
    send(collection, "PUT", "/hidden/_doc/1", {"v": [1.0, 0.0], "n": 1}).raise_for_status()

    def sources(body=None):
        return [hit["_source"] for hit in send(collection, "POST", "/hidden/_search", body).json()["hits"]["hits"]]

    assert sources() == []
    collection.reveal()
    assert sources() == [{"n": 1}]
    assert sources({"_source": ["v"]}) == [{"v": [1.0, 0.0]}]
