"""The restore in docs/operations/runbook.md. The emulator restores only the present, so the damage comes later."""

import pytest

from counterfoil.domain.errors import CounterfoilError
from infra import restoring
from testkit.aws.deployment import STACK
from testkit.client import eventually, ok, refused

pytestmark = pytest.mark.aws

LARGE = "The harbour ledger balances. " * 700 + "The heron nests by the weir."


def test_a_restored_table_takes_over_with_its_texts_its_search_and_its_log(deployed):
    owner, tables = deployed.new_workspace().owner(), deployed.aws.client("dynamodb")
    api, damaged = owner.new_key(), deployed.backend.settings
    edited, large = api.add_all(["The ferry leaves at noon.", LARGE])
    erased, revoked = api.add("The code of the gate is 4711."), owner.new_key()
    tables.restore_table_to_point_in_time(
        SourceTableName=damaged.table, TargetTableName="Restored", UseLatestRestorableTime=True
    )
    ok(api.patch(f"/v1/memories/{edited}", json={"content": "The tram is cancelled."}))
    later = api.add("The ferry was sold.")
    ok(api.delete(f"/v1/memories/{erased}", params={"mode": "hard_delete"}))
    ok(owner.delete(f"/v1/keys/{revoked.id}"))

    run = deployed.deploy(restored_table="Restored", bedrock_model=damaged.bedrock_model)
    assert run.returncode == 0, run.stdout + run.stderr[-8000:]

    refused(api.get(f"/v1/memories/{later}"), 404)
    refused(api.get(f"/v1/memories/{erased}"), 404)
    refused(revoked.get("/v1/memories"), 401)
    result = api.search("When does the boat sail?")
    assert (result["degraded"], result["hits"][0]["content"]) == (None, "The ferry leaves at noon.")
    assert (api.found("heron")[0], api.memory(large)["content"]) == (large, LARGE)
    accepted = api.accept("The otter is back.")
    api.wait(accepted)
    eventually(lambda: api.get(f"/v1/receipts/{accepted['receipt_id']}/bundle").is_success)
    audit = deployed.counterfoil("audit", "--workspace", owner.session["workspace_id"])
    assert audit.returncode == 0, audit.stdout + audit.stderr

    assert tables.describe_table(TableName=damaged.table)["Table"]["TableStatus"] == "ACTIVE"
    assert tables.describe_table(TableName="Restored")["Table"]["DeletionProtectionEnabled"]
    assert "'PointInTimeRecoveryStatus': 'ENABLED'" in str(tables.describe_continuous_backups(TableName="Restored"))
    assert tables.describe_time_to_live(TableName="Restored")["TimeToLiveDescription"]["TimeToLiveStatus"] == "ENABLED"
    # A later deploy keeps the table, though nobody names it again.
    session = deployed.aws.session()
    assert restoring.table_in_use(session, STACK) == "Restored"
    assert "table/Restored/stream/" in restoring.prepare(session, "Restored")


def test_a_table_that_is_missing_or_somebody_elses_is_refused(ministack):
    with pytest.raises(CounterfoilError, match="no table Other"):
        restoring.prepare(ministack.session(), "Other")
    ministack.client("dynamodb").create_table(
        TableName="Other",
        BillingMode="PAY_PER_REQUEST",
        KeySchema=[{"AttributeName": "id", "KeyType": "HASH"}],
        AttributeDefinitions=[{"AttributeName": "id", "AttributeType": "S"}],
    )
    with pytest.raises(CounterfoilError, match="no Counterfoil data"):
        restoring.prepare(ministack.session(), "Other")
