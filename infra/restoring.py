"""Prepares a table from point-in-time recovery to take over from the stack's own."""

from boto3 import Session

from counterfoil.adapters.aws.outages import outage_as
from counterfoil.adapters.aws.stacks import DeployedStack
from counterfoil.adapters.aws.table import PARTITION_KEY, SORT_KEY, TTL_ATTRIBUTE, DynamoTable
from counterfoil.domain.errors import Invalid, NotFound
from counterfoil.storage.store import FORMAT_KEY


def table_in_use(session: Session, stack: str) -> str | None:
    """Return the restored table that the stack uses now. A deploy without it would make a new, empty one."""
    try:
        return DeployedStack(stack, session).backend.settings.restored_table
    except NotFound:
        return None


def prepare(session: Session, name: str) -> str:
    """Turn on the stream, expiry, recovery and protection, which a restore omits. Returns the stream's ARN."""
    client = session.client("dynamodb")
    with outage_as("storage_unavailable", "DynamoDB"):
        try:
            table = client.describe_table(TableName=name)["Table"]
        except client.exceptions.ResourceNotFoundException:
            raise NotFound("no_such_table", f"There is no table {name} in {session.region_name}.") from None
        if table["TableStatus"] != "ACTIVE":
            raise Invalid("table_not_ready", f"The table {name} is {table['TableStatus']}. Wait until it is ACTIVE.")
        keys = [each["AttributeName"] for each in table["KeySchema"]]
        if keys != [PARTITION_KEY, SORT_KEY] or DynamoTable(client, name).get(FORMAT_KEY) is None:
            raise Invalid("not_our_table", f"The table {name} holds no Counterfoil data.")

        # DynamoDB takes one change at a time, and refuses to turn on what is on already.
        active = client.get_waiter("table_exists")
        if not table.get("StreamSpecification", {}).get("StreamEnabled"):
            client.update_table(
                TableName=name, StreamSpecification={"StreamEnabled": True, "StreamViewType": "KEYS_ONLY"}
            )
            active.wait(TableName=name)
        if not table.get("DeletionProtectionEnabled"):
            client.update_table(TableName=name, DeletionProtectionEnabled=True)
            active.wait(TableName=name)
        if client.describe_time_to_live(TableName=name)["TimeToLiveDescription"]["TimeToLiveStatus"] == "DISABLED":
            client.update_time_to_live(
                TableName=name, TimeToLiveSpecification={"Enabled": True, "AttributeName": TTL_ATTRIBUTE}
            )
        client.update_continuous_backups(
            TableName=name, PointInTimeRecoverySpecification={"PointInTimeRecoveryEnabled": True}
        )
        return client.describe_table(TableName=name)["Table"]["LatestStreamArn"]
