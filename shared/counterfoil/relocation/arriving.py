"""What a move does in the home that a workspace goes to."""

from counterfoil.access.callers import Provenance
from counterfoil.access.records import Departure, Workspace
from counterfoil.access.workspace_contents import own_keys
from counterfoil.access.workspace_removal import delete_workspace
from counterfoil.errors import Conflict
from counterfoil.ports import Signer, Table
from counterfoil.receipts.handovers import sign_handover
from counterfoil.receipts.log import Head, KeptHandover, SignedHead, handover_items, origin_of, verifier_key_of
from counterfoil.receipts.notes import Checkpoint, VerifierKey, sign_checkpoint
from counterfoil.receipts.recording import commit_recorded
from counterfoil.receipts.records import new_receipt
from counterfoil.relocation.sites import Site
from counterfoil.services import Services
from counterfoil.storage.items import Put
from counterfoil.storage.records import load


def has_arrived(table: Table, workspace_id: str, departure: Departure) -> bool:
    return any(KeptHandover.of(item).departure_id == departure.id for item in handover_items(table, workspace_id))


def require_room(site: Site, workspace_id: str) -> None:
    found = load(site.services.table, Workspace, Workspace.key_for(workspace_id))
    if found and found.record.standing not in ("arriving", "deleting"):
        message = f"The workspace {workspace_id} is in {site.name} already, and a move replaces nothing."
        raise Conflict("workspace_exists", message)


def make_room(site: Site, workspace: Workspace) -> None:
    """Clears away what an earlier try or an earlier stay has left, and lists the workspace as arriving."""
    require_room(site, workspace.id)
    record_key, directory_key = own_keys(workspace.id)
    if site.services.table.get(record_key):
        delete_workspace(site.services, workspace.id)
    # Run any later, these would take the arriving memories out of the index.
    site.wait_for(workspace.id, "unindex", "purge")
    site.services.table.transact([workspace.changed(standing="arriving", departure=None).create(), Put(directory_key)])


def take_over(services: Services, workspace: Workspace, departure: Departure, head: Head, old_signer: Signer) -> None:
    """The one transaction in which the workspace changes homes: its log passes to this home's key, and it opens."""
    found = load(services.table, Workspace, workspace.key)
    if not found or found.record.standing != "arriving":
        raise Conflict("move_disturbed", "Something else changed the arriving copy. Run this command again.")
    checkpoint = Checkpoint(origin_of(workspace.id), head.size, bytes.fromhex(head.root))
    handover = sign_handover(checkpoint, old_signer, services.signer)
    facts = {
        "by": "operator",
        "from_key": str(VerifierKey(checkpoint.origin, old_signer.public_key())),
        "to_key": str(verifier_key_of(services, workspace.id)),
    }
    commit_recorded(
        services,
        [
            found.replace(workspace.changed(standing=departure.standing, departure=None)),
            KeptHandover(workspace_id=workspace.id, size=head.size, note=handover, departure_id=departure.id).create(),
            SignedHead(
                workspace_id=workspace.id, size=head.size, note=sign_checkpoint(checkpoint, services.signer)
            ).put(),
            *new_receipt("workspace.move", workspace.id, Provenance(), services.now(), [], **facts).writes(),
        ],
    )
