"""Lets any test that changes memories check that it left them in step with their receipts."""

from counterfoil.domain.identity import WORKSPACE_DIRECTORY
from counterfoil.features.admin.audit import audit_workspaces
from counterfoil.storage.repository import scan_partition


def assert_audit_passes(server):
    workspace_ids = [item.key.sort for item in scan_partition(server.backend.table, WORKSPACE_DIRECTORY)]
    reports = audit_workspaces(server.backend, workspace_ids, server.backend.signer.public_key())
    assert reports
    assert [finding for report in reports for finding in report.findings] == []
