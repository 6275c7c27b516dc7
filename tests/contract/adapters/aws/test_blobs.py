from uuid import uuid4

import pytest

from counterfoil.adapters.aws.blobs import S3Blobs
from counterfoil.domain.errors import Unavailable
from tests.contract.ports.blobs import BlobsContract

pytestmark = pytest.mark.aws


@pytest.fixture(scope="module")
def s3(ministack):
    return ministack.client("s3")


@pytest.fixture
def bucket(s3):
    name = f"blobs-{uuid4().hex}"
    s3.create_bucket(Bucket=name)
    return name


@pytest.fixture
def blobs(s3, bucket):
    return S3Blobs(s3, bucket)


class TestS3Blobs(BlobsContract):
    pass


def test_a_folder_of_more_than_one_page_is_emptied(s3, bucket, blobs):
    for number in range(1001):
        blobs.put(f"w/{number}", b"")
    blobs.delete_folder("w")
    assert s3.list_objects_v2(Bucket=bucket)["KeyCount"] == 0


def test_a_missing_bucket_is_an_outage_and_not_a_missing_blob(s3):
    with pytest.raises(Unavailable, match="NoSuchBucket"):
        S3Blobs(s3, "no-such-bucket").get("w/m/1")


def test_a_delete_that_fails_inside_a_success_is_raised(ministack, bucket):
    client = ministack.client("s3")
    failure = {"Errors": [{"Key": "w/1", "Code": "InternalError"}]}
    client.meta.events.register("after-call.s3.DeleteObjects", lambda parsed, **_: parsed.update(failure))
    blobs = S3Blobs(client, bucket)
    blobs.put("w/1", b"x")
    with pytest.raises(Unavailable, match="InternalError"):
        blobs.delete_folder("w")
