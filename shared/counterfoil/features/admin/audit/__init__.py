"""Names what was altered, dropped or added behind the API's back. It only reads, and may run beside a server."""

from collections.abc import Sequence
from functools import partial

from counterfoil.common.iterables import chunks
from counterfoil.domain.receipts import Receipt
from counterfoil.features.admin.audit.findings import Finding, Report
from counterfoil.features.admin.audit.keys import custody_of
from counterfoil.features.admin.audit.memories import check_memory
from counterfoil.features.admin.audit.receipts import check_logged, check_waiting, intact, unlisted
from counterfoil.features.admin.audit.replay import replay
from counterfoil.features.admin.audit.sweep import sweep
from counterfoil.features.context import Services
from counterfoil.storage.repository import scan_partition


def audit_workspaces(
    services: Services, workspace_ids: Sequence[str], public_key: bytes | None, saved_note: str | None = None
) -> list[Report]:
    reports = {workspace_id: Report(workspace_id=workspace_id) for workspace_id in workspace_ids}
    for workspace_id, report in reports.items():
        report.note(replay(services.table, report, custody_of(services, report, public_key), saved_note))
        report.note(check_waiting(services.table, workspace_id))
        _follow_receipts(services, report)
        if not report.receipts:
            report.note([Finding("log", "receipts", "dropped", "Not even the workspace's founding has a receipt.")])
    sweep(services, reports)
    return list(reports.values())


def _follow_receipts(services: Services, report: Report) -> None:
    table, workspace_id = services.table, report.workspace_id
    for items in chunks(scan_partition(table, Receipt.partition_of(workspace_id))):
        report.receipts += len(items)
        read = {item.key.sort: intact(item) for item in items}
        broken = (receipt_id for receipt_id, receipt in read.items() if receipt is None)
        report.note(Finding("receipt", each, "altered", "It does not match its own hash.") for each in broken)
        receipts = list(filter(None, read.values()))
        report.note(check_logged(table, workspace_id, receipts))
        hidden = unlisted(table, receipts)
        report.note(Finding("receipt", each.id, "hidden", "It is missing from a list of receipts.") for each in hidden)
        # A memory is checked whole, once, when its write comes up.
        leads = [*hidden, *(receipt for receipt in receipts if receipt.action == "memory.write")]
        memory_ids = dict.fromkeys(filter(None, (receipt.body.get("memory_id") for receipt in leads)))
        checks = (partial(check_memory, services, workspace_id, memory_id, hidden) for memory_id in memory_ids)
        for findings in services.gather(*checks):
            report.note(findings)
