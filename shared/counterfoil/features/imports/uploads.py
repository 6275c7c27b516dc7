"""A file that is too large for a request goes straight to the blob store, and waits there to be imported."""

import hmac
import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta
from typing import Literal
from urllib.parse import urlencode

from pydantic import Field

from counterfoil.domain.errors import Conflict, Invalid, NotFound, TooLarge, Unavailable, Unreadable, Unsupported
from counterfoil.domain.file_limits import check_file_size
from counterfoil.domain.ids import digest, random_id
from counterfoil.domain.records import Record
from counterfoil.domain.schemas import Label, QueryParams, RequestBody, ResponseBody, invalid_field
from counterfoil.features.context import RequestContext, Services
from counterfoil.features.governance.write_policy import check_not_paused
from counterfoil.features.imports.schemas import FileLabel
from counterfoil.ports.table import Delete, Key
from counterfoil.storage.outbox import Task, new_task
from counterfoil.storage.repository import load
from counterfoil.storage.unit_of_work import commit_groups

SENT_WITHIN = timedelta(minutes=15)
KEPT_FOR = timedelta(hours=1)


class UploadRecord(Record):
    workspace_id: str
    id: str
    secret_hash: str
    filename: str | None = None
    content_type: str | None = None
    size: int | None = None
    created_at: datetime

    @staticmethod
    def key_for(workspace_id: str, upload_id: str) -> Key:
        return Key(f"upload#{workspace_id}", upload_id)

    @property
    def key(self) -> Key:
        return self.key_for(self.workspace_id, self.id)


class UploadIn(RequestBody):
    filename: FileLabel | None = None
    content_type: FileLabel | None = None
    size: int | None = Field(default=None, ge=0, description="In bytes. Given, no other size can be sent.")


class Upload(ResponseBody):
    upload_id: str
    url: str = Field(description="Send the file's bytes here, without your key.")
    method: Literal["PUT"] = "PUT"
    headers: dict[str, str] = Field(default={}, description="Send these with the bytes.")
    expires_at: datetime = Field(description="When `url` stops working.")


class Ticket(QueryParams):
    workspace: Label
    secret: Label


class Received(ResponseBody):
    size: int


def blob_of(workspace_id: str, upload_id: str) -> str:
    return f"uploads/{workspace_id}/{upload_id}"


def start_upload(ctx: RequestContext, request: UploadIn, base_url: str) -> Upload:
    check_not_paused(ctx.principal)
    check_file_size(request.size or 0)
    workspace_id, now, secret = ctx.workspace_id, ctx.now(), secrets.token_urlsafe(24)
    upload = UploadRecord(
        **request.model_dump(), workspace_id=workspace_id, id=random_id(), secret_hash=digest(secret), created_at=now
    )
    clean_up = new_task("upload", workspace_id, now + KEPT_FOR, upload_id=upload.id)
    ctx.services.table.transact([upload.create(), clean_up.put()])
    direct = ctx.services.blobs.upload_url(blob_of(workspace_id, upload.id), upload.size, SENT_WITHIN)
    own = f"{base_url}/v1/uploads/{upload.id}?{urlencode({'workspace': workspace_id, 'secret': secret})}"
    return Upload(upload_id=upload.id, url=direct or own, expires_at=now + SENT_WITHIN)


def receive_upload(services: Services, upload_id: str, ticket: Ticket, data: bytes) -> Received:
    """Plays the part of a presigned URL, where the blob store has none."""
    upload = _find(services, ticket.workspace, upload_id, SENT_WITHIN)
    if not hmac.compare_digest(upload.secret_hash, digest(ticket.secret)):
        raise _no_such_upload()
    check_file_size(len(data))
    if upload.size not in (None, len(data)):
        raise invalid_field("body", f"holds {len(data)} bytes, and the upload was started for {upload.size}")
    services.blobs.put(blob_of(upload.workspace_id, upload.id), data)
    return Received(size=len(data))


@contextmanager
def taking_upload(services: Services, workspace_id: str, upload_id: str) -> Iterator[tuple[UploadRecord, bytes]]:
    """The file is deleted afterwards, unless it met a refusal that can pass, such as a pause or an approval."""
    upload = _find(services, workspace_id, upload_id, KEPT_FOR)
    blob = blob_of(workspace_id, upload.id)
    try:
        check_file_size(services.blobs.size(blob) or 0)
        if (data := services.blobs.get(blob)) is None:
            raise Conflict("upload_incomplete", "No file has been sent to this upload's URL yet.")
        yield upload, data
    except (Invalid, TooLarge, Unreadable, Unsupported):
        _discard(services, upload)
        raise
    _discard(services, upload)


def _discard(services: Services, upload: UploadRecord) -> None:
    # The upload's task deletes whatever an outage leaves.
    with suppress(Unavailable):
        services.blobs.delete(blob_of(upload.workspace_id, upload.id))
        services.table.transact([Delete(upload.key)])


def _find(services: Services, workspace_id: str, upload_id: str, lasts: timedelta) -> UploadRecord:
    found = load(services.table, UploadRecord, UploadRecord.key_for(workspace_id, upload_id))
    if found is None or found.record.created_at + lasts <= services.now():
        raise _no_such_upload()
    return found.record


def _no_such_upload() -> NotFound:
    return NotFound("upload_not_found", "There is no such upload. It may have expired or been imported already.")


def run_upload_tasks(services: Services, tasks: Sequence[Task]) -> None:
    for task in tasks:
        upload = (task.workspace_id, task.subject["upload_id"])
        services.blobs.delete(blob_of(*upload))
        commit_groups(services.table, [[Delete(UploadRecord.key_for(*upload)), task.finish()]])
