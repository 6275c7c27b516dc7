"""The steps of a move. The old backend keeps everything until the new one has opened, so it may stop anywhere."""

import time
from collections.abc import Callable
from datetime import timedelta

from counterfoil.domain.errors import Conflict
from counterfoil.domain.identity import PendingMove, WorkspaceRecord
from counterfoil.features.admin.audit import audit_workspaces
from counterfoil.features.admin.move import arriving, leaving
from counterfoil.features.admin.move.copying import copy_blobs, copy_items
from counterfoil.features.admin.move.held_tasks import release_tasks
from counterfoil.features.admin.move.sites import Site
from counterfoil.features.admin.workspaces import find_workspace, require_no_operation_pending
from counterfoil.features.receipts.log import Head
from counterfoil.storage.repository import Stored, load

Say = Callable[[str], object]

_MOST_PASSES = 12


def move_workspace(source: Site, target: Site, workspace_id: str, grace: timedelta, say: Say) -> None:
    """`grace` is how long a request that was admitted before the workspace closed may still take to commit."""
    departure = _depart(source, target, find_workspace(source.services.table, workspace_id), say)
    if not arriving.has_arrived(target.services.table, workspace_id, departure):
        if source.is_served and (seconds := (departure.at + grace - source.services.now()).total_seconds()) > 0:
            say(f"Waiting {seconds:.0f} seconds for requests that are under way")
            time.sleep(seconds)
        _bring_over(source, target, workspace_id, departure, say)
    release_tasks(target.services.table, workspace_id)
    if target.work:
        target.work()
    say(f"It is open in {target.name}. Erasing it from {source.name}")
    leaving.clear_out(source, workspace_id, departure)


def _depart(source: Site, target: Site, workspace: WorkspaceRecord, say: Say) -> PendingMove:
    """Whatever can be known to stop the move is found before the workspace closes."""
    to_key = target.services.signer.public_key()
    if workspace.departure is None:
        require_no_operation_pending(workspace)
        arriving.require_room(target, workspace.id)
        for site in (source, target):
            site.services.signer.sign(b"May this operator sign?")
        say(f"Auditing it in {source.name}")
        _require_sound(source, workspace.id, None)
        workspace = leaving.close(source.services, workspace.id, to_key)
        say("Closed it. If the move stops, run it again, or call it off with `counterfoil workspace resume`")
    if workspace.departure is None or workspace.departure.to_key != to_key.hex():
        message = "The workspace is part of the way to another backend. Finish that move, or call it off with `resume`."
        raise Conflict("workspace_moving", message)
    return workspace.departure


def _bring_over(source: Site, target: Site, workspace_id: str, departure: PendingMove, say: Say) -> None:
    old, new = source.services, target.services

    def workspace() -> Stored[WorkspaceRecord]:
        found = leaving.still_leaving(source, workspace_id, departure)
        if found.record.standing == "deleting":
            require_no_operation_pending(found.record)
        return found

    arriving.make_room(target, workspace().record)
    say(f"Copying it to {target.name}")
    for _ in range(_MOST_PASSES):
        at_rest = leaving.come_to_rest(old, workspace())
        if not copy_items(old.table, new.table, workspace_id) and at_rest:
            break
    else:
        raise _still_changing(source)
    copy_blobs(old, new, workspace_id)
    say("Auditing the copy")
    _require_sound(target, workspace_id, old.signer.public_key())
    say("Indexing the copy")
    target.index(workspace_id)

    # Every acknowledged change has a receipt, so a log that has not grown shows that none came after the copy.
    leaving.come_to_rest(old, workspace())
    heads = [load(backend.table, Head, Head.key_for(workspace_id)) for backend in (old, new)]
    if not heads[0] or heads[0] != heads[1]:
        raise _still_changing(source)
    arriving.take_over(new, workspace().record, departure, heads[0].record, old.signer)


def _require_sound(site: Site, workspace_id: str, public_key: bytes | None) -> None:
    [report] = audit_workspaces(site.services, [workspace_id], public_key)
    if not report.ok:
        first = "{subject} {id!r} {problem}: {detail}".format_map(report.findings[0])
        raise Conflict("audit_failed", f"The workspace fails its audit in {site.name}, so it was not moved. {first}")


def _still_changing(source: Site) -> Conflict:
    message = f"The workspace is still changing in {source.name}, so it was not moved. Run this command again."
    return Conflict("workspace_busy", message)
