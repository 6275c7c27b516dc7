"""What a move does in the backend that a workspace goes to."""

from counterfoil.domain.errors import Conflict
from counterfoil.domain.identity import PendingMove, WorkspaceRecord
from counterfoil.domain.principal import Provenance
from counterfoil.domain.receipts import new_receipt
from counterfoil.features.admin.move.sites import Site
from counterfoil.features.admin.workspaces import delete_workspace
from counterfoil.features.context import Services, commit_with_receipt
from counterfoil.features.receipts.handovers import sign_handover
from counterfoil.features.receipts.log import Head, KeptHandover, SignedHead, handover_items, origin_of, verifier_key_of
from counterfoil.features.receipts.notes import sign_checkpoint
from counterfoil.ports.signer import Signer
from counterfoil.ports.table import Put, Table
from counterfoil.storage.repository import load
from counterfoil.storage.workspace_contents import own_keys
from counterfoil_client.verifier.notes import Checkpoint, VerifierKey


def has_arrived(table: Table, workspace_id: str, departure: PendingMove) -> bool:
    return any(KeptHandover.of(item).departure_id == departure.id for item in handover_items(table, workspace_id))


def require_room(site: Site, workspace_id: str) -> None:
    found = load(site.services.table, WorkspaceRecord, WorkspaceRecord.key_for(workspace_id))
    if found and found.record.standing not in ("arriving", "deleting"):
        message = f"The workspace {workspace_id} is in {site.name} already, and a move replaces nothing."
        raise Conflict("workspace_exists", message)


def make_room(site: Site, workspace: WorkspaceRecord) -> None:
    """Clears away what an earlier try or an earlier stay has left, and lists the workspace as arriving."""
    require_room(site, workspace.id)
    record_key, directory_key = own_keys(workspace.id)
    if site.services.table.get(record_key):
        delete_workspace(site.services, workspace.id)
    # Run any later, these would take the arriving memories out of the index.
    site.wait_for(workspace.id, "unindex", "purge")
    site.services.table.transact([workspace.changed(standing="arriving", departure=None).create(), Put(directory_key)])


def take_over(
    services: Services, workspace: WorkspaceRecord, departure: PendingMove, head: Head, old_signer: Signer
) -> None:
    """Open the copied workspace, and hand its log over to this backend's key, in one transaction."""
    found = load(services.table, WorkspaceRecord, workspace.key)
    if not found or found.record.standing != "arriving":
        raise Conflict("move_disturbed", "Something else changed the arriving copy. Run this command again.")
    checkpoint = Checkpoint(origin_of(workspace.id), head.size, bytes.fromhex(head.root))
    handover = sign_handover(checkpoint, old_signer, services.signer)
    facts = {
        "by": "operator",
        "from_key": str(VerifierKey(checkpoint.origin, old_signer.public_key())),
        "to_key": str(verifier_key_of(services, workspace.id)),
    }
    commit_with_receipt(
        services,
        [
            found.replace(workspace.changed(standing=departure.standing, departure=None)),
            KeptHandover(workspace_id=workspace.id, size=head.size, note=handover, departure_id=departure.id).create(),
            SignedHead(
                workspace_id=workspace.id, size=head.size, note=sign_checkpoint(checkpoint, services.signer)
            ).put(),
            *services.store.receipts.create(
                new_receipt("workspace.move", workspace.id, Provenance(), services.now(), [], **facts)
            ),
        ],
    )
