"""The Blobs port over an S3 bucket. The bucket must not keep versions, or erased text would live on in them."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import timedelta
from functools import partial
from itertools import chain
from typing import TYPE_CHECKING, Any

from counterfoil.adapters.aws.outages import outage_as
from counterfoil.domain.errors import Unavailable

if TYPE_CHECKING:
    from mypy_boto3_s3 import S3Client


_outages = partial(outage_as, "storage_unavailable", "S3")


class S3Blobs:
    """Blobs in a bucket. A reader needs `s3:ListBucket` too, or S3 reports a missing blob as a denial."""

    def __init__(self, client: "S3Client", bucket: str) -> None:
        self._client = client
        self._bucket = bucket

    def put(self, name: str, data: bytes) -> None:
        with _outages():
            self._client.put_object(Bucket=self._bucket, Key=name, Body=data)

    def get(self, name: str) -> bytes | None:
        with _outages(), suppress(self._client.exceptions.NoSuchKey):
            return self._client.get_object(Bucket=self._bucket, Key=name)["Body"].read()
        return None

    def size(self, name: str) -> int | None:
        with _outages():
            first = self._client.list_objects_v2(Bucket=self._bucket, Prefix=name, MaxKeys=1).get("Contents", [])
        return next((item["Size"] for item in first if item["Key"] == name), None)

    def upload_url(self, name: str, size: int | None, lasts: timedelta) -> str:
        request = {"Bucket": self._bucket, "Key": name} | ({} if size is None else {"ContentLength": size})
        with _outages():
            return self._client.generate_presigned_url("put_object", request, int(lasts.total_seconds()))

    def delete(self, name: str) -> None:
        with _outages():
            self._client.delete_object(Bucket=self._bucket, Key=name)

    def names(self, folder: str) -> Iterator[str]:
        return chain.from_iterable(self._pages(folder))

    def delete_folder(self, folder: str) -> None:
        for names in self._pages(folder):
            objects: Any = [{"Key": name} for name in names]
            with _outages():
                response = self._client.delete_objects(Bucket=self._bucket, Delete={"Objects": objects, "Quiet": True})
            if errors := response.get("Errors"):
                message = f"S3 did not delete {len(errors)} blobs ({errors[0]['Code']})."
                raise Unavailable("storage_unavailable", message)

    def _pages(self, folder: str) -> Iterator[list[str]]:
        pages = self._client.get_paginator("list_objects_v2").paginate(Bucket=self._bucket, Prefix=f"{folder}/")
        with _outages():
            yield from filter(None, ([item["Key"] for item in page.get("Contents", [])] for page in pages))
