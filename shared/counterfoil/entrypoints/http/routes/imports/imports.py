"""Imports and uploads."""

from counterfoil.domain.errors import FetchFailed, NotFound, Paused, Unreadable, Unsupported
from counterfoil.domain.principal import Permission
from counterfoil.entrypoints.http.request import Reply, Request
from counterfoil.entrypoints.http.routing import Router
from counterfoil.features.context import RequestContext
from counterfoil.features.governance.write_policy import WRITE_POLICY_ERRORS
from counterfoil.features.imports import uploads
from counterfoil.features.imports.conversations import ConversationAccepted, import_conversation
from counterfoil.features.imports.documents import import_document
from counterfoil.features.imports.schemas import IngestIn
from counterfoil.features.memories.schemas import MemoryAccepted

routes = Router("Ingest")


@routes.declare(
    "POST",
    "/v1/ingest",
    Permission.WRITE,
    statuses=(202, 200),
    refusals=(*WRITE_POLICY_ERRORS, Unsupported, Unreadable, FetchFailed),
    repeats="by_use_case",
)
def ingest(ctx: RequestContext, body: IngestIn) -> Reply[MemoryAccepted | ConversationAccepted]:
    """Import a text, a file, a URL or a conversation.

    The first three become one memory each and answer as an add does. A conversation answers as a batch does.
    """
    if body.kind == "conversation":
        return Reply(import_conversation(ctx, body))
    accepted = import_document(ctx, body)
    return Reply(accepted, 200 if accepted.duplicate else 202)


@routes.declare("POST", "/v1/uploads", Permission.WRITE, statuses=(201,), refusals=(Paused,))
def start_upload(ctx: RequestContext, request: Request, body: uploads.UploadIn) -> uploads.Upload:
    """Start the upload of a file that is too large to send inline.

    Send its bytes to `url`, then import it with `upload_id`.
    """
    return uploads.start_upload(ctx, body, request.base_url)


@routes.declare("PUT", "/v1/uploads/{upload_id}", Permission.PUBLIC, refusals=(NotFound,), repeats="harmless")
def send_upload(request: Request, upload_id: str, query: uploads.Ticket) -> uploads.Received:
    """Send an upload's bytes, as the body.

    On one machine an upload's `url` leads here. On AWS it leads to S3.
    """
    return uploads.receive_upload(request.services, upload_id, query, request.body)
