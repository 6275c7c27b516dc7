"""Prepares a table from point-in-time recovery to take over from the stack's own."""

from boto3 import Session

from counterfoil.adapters.aws.backend import AwsBackend
from counterfoil.adapters.aws.outages import outage_as
from counterfoil.adapters.aws.stacks import DeployedStack
from counterfoil.adapters.aws.table import PARTITION_KEY, SORT_KEY, TTL_ATTRIBUTE, DynamoTable
from counterfoil.domain.errors import Invalid, NotFound, Unavailable
from counterfoil.features.admin.replay import ReplayReport, replay
from counterfoil.features.admin.workspaces import set_status
from counterfoil.features.context import Services
from counterfoil.storage.ledger import entries_in_store
from counterfoil.storage.store import FORMAT_KEY


def table_in_use(session: Session, stack: str) -> str | None:
    """Return the restored table that the stack uses now. A deploy without it would make a new, empty one."""
    try:
        return DeployedStack(stack, session).backend.settings.restored_table
    except NotFound:
        return None


def switching_backends(session: Session, stack: str, name: str) -> tuple[AwsBackend, AwsBackend] | None:
    """Return the stack's backend as it is and as it will be, if a deploy is about to switch it to the table `name`."""
    try:
        old = DeployedStack(stack, session).backend
    except NotFound:
        return None
    if old.settings.table == name:
        return None
    return old, AwsBackend(old.settings.model_copy(update={"table": name}), session)


class Replayer:
    """Repeats on a restored table the erasures and revocations that the receipts of the old table record."""

    def __init__(self, old: Services, restored: Services) -> None:
        self._old, self._restored = old, restored
        self._seen_ids: set[str] = set()

    def run(self) -> ReplayReport:
        """Repeat what this replayer has not seen yet, so that a second run takes only what came during the deploy."""
        try:
            entries = [entry for entry in entries_in_store(self._old.store, "") if entry.id not in self._seen_ids]
            remaining_ids = set(self._old.store.workspaces.ids())
        except (Unavailable, ValueError) as error:
            advice = "To restore without it, set COUNTERFOIL_REPEAT_ERASURES=off."
            raise Unavailable("old_table_unreadable", f"The old table could not be read ({error}). {advice}") from None
        report = replay(self._restored, entries, "")
        self._seen_ids |= {entry.id for entry in entries}
        for workspace in self._restored.store.workspaces.all():
            # The damage that calls for a restore looks the same as a delete, so the operator decides.
            if workspace.id not in remaining_ids and workspace.standing == "active":
                set_status(self._restored, workspace.id, "suspended")
                advice = "It is suspended. Run `counterfoil workspace delete` or `resume`."
                report.warnings.append(f"The old table no longer has {workspace.name!r} ({workspace.id}). {advice}")
        return report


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
