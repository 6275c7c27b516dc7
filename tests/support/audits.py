"""Lets any test that changes memories check that it left them in step with their receipts."""

from counterfoil.access.records import WORKSPACE_DIRECTORY
from counterfoil.receipts.audit import audit_workspaces
from counterfoil.storage.records import walk


def assert_audit_passes(server):
    workspace_ids = [item.key.sort for item in walk(server.home.table, WORKSPACE_DIRECTORY)]
    reports = audit_workspaces(server.home, workspace_ids, server.home.signer.public_key())
    assert reports
    assert [finding for report in reports for finding in report.findings] == []
