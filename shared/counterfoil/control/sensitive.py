"""Applies `sensitive_data` to what is about to be stored."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from counterfoil.access.records import Namespace, Workspace
from counterfoil.control.policies import SensitiveMode
from counterfoil.errors import Invalid, TooLarge
from counterfoil.memories.limits import check_sizes
from counterfoil.memories.writing.drafts import Draft
from counterfoil.redaction import KINDS, Kind, Redacted
from counterfoil.timing import timed

# The lengths that an import accepts, so that what is stored can always be exported and taken back.
_LONGEST = {"source": 2048, "speaker": 512}


def modes_in(workspace: Workspace, namespace: Namespace) -> dict[Kind, SensitiveMode]:
    override = namespace.sensitive_data
    if isinstance(override, dict):
        return {kind: override.get(kind, workspace.sensitive_data) for kind in KINDS}
    return dict.fromkeys(KINDS, override or workspace.sensitive_data)


def screen(workspace: Workspace, namespace: Namespace, values: Mapping[str, Any]) -> Redacted[dict[str, Any]]:
    """Each field's text or JSON as it may be stored. Raises `content_rejected`, without repeating what it found."""
    from counterfoil.redaction.metadata import redact_json

    modes = modes_in(workspace, namespace)
    sought = [kind for kind, mode in modes.items() if mode != "keep"]
    with timed("redaction"):
        results = {field: redact_json(value, sought) for field, value in values.items() if value and sought}
    for field, result in results.items():
        if rejected := [kind for kind in result.kinds if modes[kind] == "reject"]:
            message = f"{field}: holds sensitive data ({', '.join(rejected)}), which this workspace refuses to store"
            raise Invalid("content_rejected", message, field=field, kinds=rejected)
    found = {kind for result in results.values() for kind in result.kinds}
    return Redacted({**values, **{field: result.value for field, result in results.items()}}, tuple(sorted(found)))


def screened(workspace: Workspace, draft: Draft) -> Draft:
    given = {field: getattr(draft.fields, field) for field in ("content", "metadata", "provenance", "source")}
    result = screen(workspace, draft.namespace, given | {"speaker": draft.speaker})
    if not result.kinds:
        return draft
    fields = draft.fields.model_copy(update={field: result.value[field] for field in given})
    try:
        check_sizes(fields)
        _check_lengths(result.value)
    except TooLarge as refusal:
        raise TooLarge(refusal.code, f"{refusal.message}, once redacted", **refusal.details) from None
    return replace(draft, fields=fields, speaker=result.value["speaker"], redacted=result.kinds)


def _check_lengths(values: Mapping[str, Any]) -> None:
    for field, limit in _LONGEST.items():
        if len(values[field] or "") > limit:
            raise TooLarge("metadata_too_large", f"{field}: is over the limit of {limit} characters", field=field)
