"""What the operator of a deployment does with its workspaces."""

from collections.abc import Callable, Mapping
from datetime import datetime
from typing import Any

from counterfoil.access.callers import Provenance
from counterfoil.access.records import WORKSPACE_DIRECTORY, Member, Standing, Workspace, partition_of
from counterfoil.control.policies import Limits, RateOverrides
from counterfoil.errors import Conflict, Invalid, NotFound
from counterfoil.ports import Table
from counterfoil.receipts.recording import commit_recorded
from counterfoil.receipts.records import new_receipt
from counterfoil.services import Services
from counterfoil.shapes import Answer, Body, Name
from counterfoil.storage.records import load, load_many, walk
from counterfoil.storage.transactions import retrying

_UNFINISHED: dict[Standing, str] = {
    "deleting": "The workspace is partly deleted. Run `counterfoil workspace delete` again to finish.",
    "leaving": "The workspace is being moved. Run `counterfoil workspace move` again, or `resume` to keep it here.",
    "arriving": "This is the copy of an unfinished move. Run `counterfoil workspace move` again, or `delete` it.",
}


class Hosted(Answer):
    workspace_id: str
    name: str
    standing: Standing
    owners: list[str]
    limits: Limits
    rate_limits: RateOverrides
    created_at: datetime

    @classmethod
    def of(cls, table: Table, workspace: Workspace) -> "Hosted":
        members = map(Member.of, walk(table, partition_of(workspace.id), prefix="member#"))
        return cls(
            workspace_id=workspace.id,
            name=workspace.name,
            standing=workspace.standing,
            owners=sorted(member.email for member in members if member.role == "owner"),
            limits=workspace.operator_limits,
            rate_limits=workspace.rate_overrides,
            created_at=workspace.created_at,
        )


class Terms(Body):
    """Only the figures that are set change, and one set to None is lifted."""

    name: Name | None = None
    limits: Limits = Limits()
    rate_limits: RateOverrides = RateOverrides()


def every_workspace(table: Table) -> list[Workspace]:
    keys = (Workspace.key_for(item.key.sort) for item in walk(table, WORKSPACE_DIRECTORY))
    return sorted((each.record for each in load_many(table, Workspace, keys).values()), key=lambda w: w.created_at)


def find_workspace(table: Table, reference: str | None) -> Workspace:
    """By id or name. Without either, the only one."""
    if reference and (found := load(table, Workspace, Workspace.key_for(reference))):
        return found.record
    matching = [each for each in every_workspace(table) if reference in (None, each.name)]
    if not matching:
        raise _no_such_workspace(reference)
    if len(matching) > 1:
        message = f"That could be any of {len(matching)} workspaces. Give an id from `counterfoil workspace list`."
        raise Invalid("ambiguous_workspace", message)
    return matching[0]


def set_terms(services: Services, workspace_id: str, terms: Terms) -> Workspace:
    limits, rates = (figures.model_dump(exclude_unset=True) for figures in (terms.limits, terms.rate_limits))
    if not (terms.name or limits or rates):
        raise Invalid("invalid_request", "Give something to change. `counterfoil workspace update --help` lists it.")

    def change(workspace: Workspace) -> Workspace:
        return workspace.changed(
            name=terms.name or workspace.name,
            operator_limits=workspace.operator_limits.model_copy(update=limits),
            rate_overrides=workspace.rate_overrides.model_copy(update=rates),
        )

    facts = {"operator_limits": limits, "rate_limits": rates, "renamed": terms.name is not None}
    return change_workspace(services, workspace_id, change, facts)


def set_standing(services: Services, workspace_id: str, standing: Standing) -> Workspace:
    return change_workspace(services, workspace_id, lambda old: old.changed(standing=standing), {"standing": standing})


def require_settled(workspace: Workspace) -> None:
    if unfinished := _UNFINISHED.get(workspace.standing):
        raise Conflict(f"workspace_{workspace.standing}", unfinished)


def change_workspace(
    services: Services,
    workspace_id: str,
    change: Callable[[Workspace], Workspace],
    facts: Mapping[str, Any],
    *,
    even_if: Standing | None = None,
) -> Workspace:
    def attempt() -> Workspace:
        found = load(services.table, Workspace, Workspace.key_for(workspace_id))
        if found is None:
            raise _no_such_workspace(workspace_id)
        if found.record.standing != even_if:
            require_settled(found.record)
        workspace = change(found.record)
        receipt = new_receipt(
            "workspace.update", workspace_id, Provenance(), services.now(), [], by="operator", **facts
        )
        commit_recorded(services, [found.replace(workspace), *receipt.writes()])
        return workspace

    return retrying(attempt)


def _no_such_workspace(reference: str | None) -> NotFound:
    named = f" {reference!r}" if reference else ""
    return NotFound("workspace_not_found", f"There is no workspace{named} here. Check --data or --stack.")
