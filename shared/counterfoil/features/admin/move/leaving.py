"""What a move does in the backend that a workspace leaves."""

from counterfoil.domain.errors import Conflict
from counterfoil.domain.identity import PendingMove, WorkspaceRecord
from counterfoil.domain.ids import random_id
from counterfoil.features.admin.move.held_tasks import hold_tasks, release_tasks
from counterfoil.features.admin.move.sites import Site
from counterfoil.features.admin.workspaces import INDEX_TASKS, change_workspace, delete_workspace
from counterfoil.features.context import Services
from counterfoil.features.receipts.sealing import run_seal_tasks, waiting_tasks
from counterfoil.storage.repository import Stored, load


def close(services: Services, workspace_id: str, to_key: bytes) -> WorkspaceRecord:
    def change(old: WorkspaceRecord) -> WorkspaceRecord:
        departure = PendingMove(id=random_id(), to_key=to_key.hex(), at=services.now(), standing=old.standing)
        return old.changed(standing="leaving", departure=departure)

    return change_workspace(services, workspace_id, change, {"standing": "leaving"})


def still_leaving(site: Site, workspace_id: str, departure: PendingMove) -> Stored[WorkspaceRecord]:
    found = load(site.services.table, WorkspaceRecord, WorkspaceRecord.key_for(workspace_id))
    if found is None or found.record.departure != departure:
        raise Conflict("move_called_off", f"The workspace was resumed or deleted in {site.name} during its move.")
    return found


def come_to_rest(services: Services, workspace: Stored[WorkspaceRecord]) -> bool:
    """Holds back the workspace's tasks, and seals its log to the end. Returns whether there was nothing to do."""
    held = hold_tasks(services.table, workspace)
    if unsealed := list(waiting_tasks(services.table, workspace.record.id)):
        run_seal_tasks(services, sorted(unsealed, key=lambda task: task.id))
    return not (held or unsealed)


def reopen(services: Services, workspace_id: str) -> WorkspaceRecord:
    """Ends a suspension, and calls off a move."""

    def change(old: WorkspaceRecord) -> WorkspaceRecord:
        return old.changed(standing="active", departure=None)

    workspace = change_workspace(services, workspace_id, change, {"standing": "active"}, even_if="leaving")
    release_tasks(services.table, workspace_id)
    return workspace


def clear_out(site: Site, workspace_id: str, departure: PendingMove) -> None:
    still_leaving(site, workspace_id, departure)
    release_tasks(site.services.table, workspace_id, only=INDEX_TASKS)
    delete_workspace(site.services, workspace_id)
    if site.work:
        site.work()
