"""Imports and uploads."""

from counterfoil.access.permissions import Permission
from counterfoil.api.routing import Routes
from counterfoil.api.visits import Call, Reply, Visit
from counterfoil.control.guard import GUARD_REFUSALS
from counterfoil.errors import FetchFailed, NotFound, Paused, Unreadable, Unsupported
from counterfoil.imports import uploads
from counterfoil.imports.conversations import ConversationAccepted, import_conversation
from counterfoil.imports.documents import import_document
from counterfoil.imports.requests import IngestIn
from counterfoil.memories.reading.views import MemoryAccepted

routes = Routes("Ingest")


@routes.declare(
    "POST",
    "/v1/ingest",
    Permission.WRITE,
    statuses=(202, 200),
    refusals=(*GUARD_REFUSALS, Unsupported, Unreadable, FetchFailed),
    repeats="by_use_case",
)
def ingest(call: Call, body: IngestIn) -> Reply[MemoryAccepted | ConversationAccepted]:
    """Import a text, a file, a URL or a conversation.

    The first three become one memory each and answer as an add does. A conversation answers as a batch does.
    """
    if body.kind == "conversation":
        return Reply(import_conversation(call.services, call.caller, body))
    accepted = import_document(call.services, call.caller, body)
    return Reply(accepted, 200 if accepted.duplicate else 202)


@routes.declare("POST", "/v1/uploads", Permission.WRITE, statuses=(201,), refusals=(Paused,))
def start_upload(call: Call, body: uploads.UploadIn) -> uploads.Upload:
    """Start the upload of a file that is too large to send inline.

    Send its bytes to `url`, then import it with `upload_id`.
    """
    return uploads.start_upload(call.services, call.caller, body, call.visit.base_url)


@routes.declare("PUT", "/v1/uploads/{upload_id}", Permission.PUBLIC, refusals=(NotFound,), repeats="harmless")
def send_upload(visit: Visit, upload_id: str, query: uploads.Ticket) -> uploads.Received:
    """Send an upload's bytes, as the body.

    On one machine an upload's `url` leads here. On AWS it leads to S3.
    """
    return uploads.receive_upload(visit.services, upload_id, query, visit.body)
