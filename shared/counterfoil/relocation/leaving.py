"""What a move does in the home that a workspace leaves."""

from counterfoil.access.hosting import change_workspace
from counterfoil.access.records import Departure, Workspace
from counterfoil.access.workspace_removal import INDEX_TASKS, delete_workspace
from counterfoil.errors import Conflict
from counterfoil.ids import random_id
from counterfoil.receipts.sealing import seal, waiting_tasks
from counterfoil.relocation.held_tasks import hold_tasks, release_tasks
from counterfoil.relocation.sites import Site
from counterfoil.services import Services
from counterfoil.storage.records import Stored, load


def close(services: Services, workspace_id: str, to_key: bytes) -> Workspace:
    def change(old: Workspace) -> Workspace:
        departure = Departure(id=random_id(), to_key=to_key.hex(), at=services.now(), standing=old.standing)
        return old.changed(standing="leaving", departure=departure)

    return change_workspace(services, workspace_id, change, {"standing": "leaving"})


def still_leaving(site: Site, workspace_id: str, departure: Departure) -> Stored[Workspace]:
    found = load(site.services.table, Workspace, Workspace.key_for(workspace_id))
    if found is None or found.record.departure != departure:
        raise Conflict("move_called_off", f"The workspace was resumed or deleted in {site.name} during its move.")
    return found


def come_to_rest(services: Services, workspace: Stored[Workspace]) -> bool:
    """Holds back the workspace's tasks, and seals its log to the end. Returns whether there was nothing to do."""
    held = hold_tasks(services.table, workspace)
    if unsealed := list(waiting_tasks(services.table, workspace.record.id)):
        seal(services, sorted(unsealed, key=lambda task: task.id))
    return not (held or unsealed)


def reopen(services: Services, workspace_id: str) -> Workspace:
    """Ends a suspension, and calls off a move."""

    def change(old: Workspace) -> Workspace:
        return old.changed(standing="active", departure=None)

    workspace = change_workspace(services, workspace_id, change, {"standing": "active"}, even_if="leaving")
    release_tasks(services.table, workspace_id)
    return workspace


def clear_out(site: Site, workspace_id: str, departure: Departure) -> None:
    still_leaving(site, workspace_id, departure)
    release_tasks(site.services.table, workspace_id, only=INDEX_TASKS)
    delete_workspace(site.services, workspace_id)
    if site.work:
        site.work()
