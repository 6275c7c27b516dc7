"""Lets any test that changes memories check that it left them in step with their receipts."""

from counterfoil.features.admin.audit import audit_workspaces


def assert_audit_passes(server):
    workspace_ids = server.backend.store.workspaces.ids()
    reports = audit_workspaces(server.backend, workspace_ids, server.backend.signer.public_key())
    assert reports
    assert [finding for report in reports for finding in report.findings] == []
