"""Finds the keys that have signed a log, starting from one that the auditor trusts."""

from typing import NamedTuple

from counterfoil.features.admin.audit.findings import Finding, Report, readable
from counterfoil.features.context import Services
from counterfoil.features.receipts.handovers import Handover, line_of_keys
from counterfoil.features.receipts.log import KeptHandover, handover_items, origin_of
from counterfoil_client.verifier import NoteError
from counterfoil_client.verifier.notes import VerifierKey


class Custody(NamedTuple):
    keys: list[VerifierKey]
    """Oldest first. The last one signs today."""
    handovers: list[Handover]


def custody_of(services: Services, report: Report, public_key: bytes | None) -> Custody:
    """Without a key, the backend's own is trusted, and must then be the one that signs today."""
    trusted = VerifierKey(origin_of(report.workspace_id), public_key or services.signer.public_key())
    kept = [readable(KeptHandover, item) for item in handover_items(services.table, report.workspace_id)]
    try:
        handovers = [Handover.open(each.note if each else "") for each in kept]
        keys = line_of_keys(handovers, trusted)
        if public_key is None and keys[-1] != trusted:
            raise NoteError("The last handover is not to this backend's key.")
    except NoteError as error:
        report.note([Finding("checkpoint", "handovers", "altered", str(error))])
        return Custody([trusted], [])
    report.verifier_keys = list(map(str, keys))
    return Custody(keys, handovers)
