"""What the real services hold an adapter to, and the emulator lets through."""

import base64
import json
from datetime import timedelta
from urllib.parse import parse_qs, urlsplit

import pytest
from boto3 import Session

from counterfoil.adapters.aws.backend import AwsBackend
from counterfoil.adapters.aws.settings import AwsSettings
from counterfoil.domain.events import Event
from counterfoil.domain.schemas import MAX_PAGE_BYTES
from counterfoil.entrypoints.http.app import fit_lambda_response
from counterfoil.entrypoints.tasks.aws.events import match_messages

pytestmark = pytest.mark.aws

LAMBDA_BYTES = 6 * 2**20


@pytest.mark.parametrize("unit", ['\\"', "é", "😀"])
@pytest.mark.parametrize("size", [1_600_000, 3_000_000, MAX_PAGE_BYTES])
def test_a_page_of_anything_fits_in_lambdas_answer(unit, size):
    body = unit * (size // len(unit.encode()))
    answer = fit_lambda_response({"statusCode": 200, "body": body, "isBase64Encoded": False})
    assert len(json.dumps(answer)) < LAMBDA_BYTES
    assert (base64.b64decode(answer["body"]).decode() if answer["isBase64Encoded"] else answer["body"]) == body


def test_an_upload_is_signed_for_the_buckets_own_region_and_for_no_checksum():
    settings = AwsSettings(opensearch_url="http://127.0.0.1", table="table", bucket="bucket", signing_key="key")
    backend = AwsBackend(settings, Session("testing", "testing", region_name="eu-north-1"))
    url = urlsplit(backend.blobs.upload_url("uploads/w/u", 5, timedelta(minutes=1)))
    assert url.netloc == "bucket.s3.eu-north-1.amazonaws.com"
    assert parse_qs(url.query)["X-Amz-SignedHeaders"] == ["content-length;host"]
    assert "checksum" not in url.query.lower()


def test_a_bad_message_fails_alone(server):
    backend = server.backend
    event = Event(id="e", type="memory.admitted", timestamp=backend.now(), workspace_id="w", data={"namespace_id": "n"})
    good = json.dumps({"detail": event.model_dump(mode="json")})
    assert match_messages(backend, {"a": good, "b": '{"detail": {}}', "c": good, "d": "?"}) == ["b", "d"]
