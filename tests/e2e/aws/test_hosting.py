"""The operator's `workspace` commands, with `--stack`."""

import json

import pytest

from counterfoil.domain.filters import Filter
from testkit.client import Client, eventually, ok, refused
from testkit.servers import PASSWORD, new_email

pytestmark = pytest.mark.aws


def test_a_workspace_from_its_invitation_to_its_deletion(deployed):
    def operator(*arguments):
        run = deployed.counterfoil("workspace", *arguments, "--json")
        assert run.returncode == 0, run.stderr
        return json.loads(run.stdout)

    created = operator("create", "--name", "Passing", "--owner-email", new_email(), "--invite")
    workspace_id, api, backend = created["workspace_id"], Client(deployed.url, created["api_key"]), deployed.backend
    token = created["invite_link"].removeprefix(f"{deployed.outputs['Url']}/console/#invite=")
    ok(Client(deployed.url).post("/v1/session", json={"invite_token": token, "password": PASSWORD}))

    operator("update", workspace_id, "--stored-memories", "1")
    api.add("A text long enough for the bucket. " * 500)
    refused(api.post("/v1/memories", json={"content": "one too many"}), 402)
    assert operator("usage", workspace_id)["stored_memories"] == 1
    operator("suspend", workspace_id)
    refused(api.get("/v1/memories"), 403, "workspace_suspended")

    def left_behind():
        bucket = deployed.aws.client("s3").list_objects_v2(Bucket=backend.settings.bucket).get("Contents", [])
        indexed = backend.listing.count(Filter(workspace_id, frozenset([created["namespace_id"]])), None)
        return [
            workspace_id in repr(bucket),
            bool(backend.table.query(f"receipt#{workspace_id}", limit=1)),
            indexed > 0,
        ]

    assert all(left_behind())
    assert operator("delete", workspace_id, "--yes", "--grace-seconds", "0")["memories"] == 1
    refused(api.get("/v1/memories"), 401)
    eventually(lambda: not any(left_behind()))
