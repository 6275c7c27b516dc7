import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import boto3
import pytest
from botocore.config import Config
from moto import mock_aws

from counterfoil.adapters.aws.table import DynamoTable
from counterfoil.adapters.local.table import SqliteTable
from counterfoil.domain.errors import Unavailable
from counterfoil.ports.table import Add, Key, Put
from counterfoil.storage.unit_of_work import retry_on_conflict
from tests.contract.ports.table import TableContract
from tests.support.faults import failing

KEY = Key("partition", "sort")


class TestSqlite(TableContract):
    @pytest.fixture
    def table(self, tmp_path):
        with closing(SqliteTable(tmp_path / "table.sqlite")) as table:
            yield table

    def test_writers_on_two_connections_lose_no_update(self, table, tmp_path):
        table.transact([Put(KEY, "0")])

        def increment(through):
            def attempt():
                held = through.get(KEY)
                through.transact([Put(KEY, str(int(held.body) + 1), held.revision), Add(Key("p", "n"), {"n": 1})])

            retry_on_conflict(attempt)

        with closing(SqliteTable(tmp_path / "table.sqlite")) as other, ThreadPoolExecutor(4) as pool:
            list(pool.map(increment, [table, other] * 20))
        assert (table.get(KEY).body, table.get(Key("p", "n")).counts) == ("40", {"n": 40})

    def test_the_feed_hears_committed_puts_and_expired_items_are_discarded(self, table):
        heard = []
        table.on_commit = heard.extend
        table.transact([Put(KEY, discard_after=100), Put(Key("p", "kept"), discard_after=300)])
        table.discard_expired(200)
        assert list(table.get_many(heard)) == [Key("p", "kept")]

    def test_a_file_that_is_no_database_is_an_outage(self, tmp_path):
        (tmp_path / "broken").write_text("not a database" * 100)
        with pytest.raises(Unavailable, match="not a database"):
            SqliteTable(tmp_path / "broken")


class TestDynamoOnMoto(TableContract):
    @pytest.fixture
    def client(self):
        with mock_aws():
            client = boto3.client("dynamodb")
            client.create_table(
                TableName="table",
                BillingMode="PAY_PER_REQUEST",
                KeySchema=[{"AttributeName": "pk", "KeyType": "HASH"}, {"AttributeName": "sk", "KeyType": "RANGE"}],
                AttributeDefinitions=[{"AttributeName": name, "AttributeType": "S"} for name in ("pk", "sk")],
            )
            yield client

    @pytest.fixture
    def table(self, client):
        return DynamoTable(client, "table")

    def test_a_conflict_with_another_transaction_is_retried(self, table, client):
        answer = {"Error": {}, "CancellationReasons": [{"Code": "TransactionConflict"}]}
        conflict = client.exceptions.TransactionCanceledException(answer, "TransactWriteItems")
        outcomes = iter([True, True, False])
        with failing(client, "transact_write_items", when=lambda **_: next(outcomes), error=conflict):
            table.transact([Put(KEY, "written")])
        assert table.get(KEY).body == "written"

    def test_unprocessed_keys_are_asked_for_again(self, table, client, monkeypatch):
        keys = [Key("p", str(number)) for number in range(3)]
        table.transact([Put(key) for key in keys])
        real = client.batch_get_item

        def one_at_a_time(**request):
            first, *rest = request["RequestItems"]["table"]["Keys"]
            answer = real(RequestItems={"table": {"Keys": [first]}})
            return answer | {"UnprocessedKeys": {"table": {"Keys": rest}} if rest else {}}

        monkeypatch.setattr(client, "batch_get_item", one_at_a_time)
        assert set(table.get_many(keys)) == set(keys)


def test_dynamodb_out_of_reach_is_an_outage_and_not_a_missing_item():
    with socket.socket() as never_listening:
        never_listening.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{never_listening.getsockname()[1]}"
        client = boto3.client("dynamodb", endpoint_url=url, config=Config(retries={"total_max_attempts": 1}))
        with pytest.raises(Unavailable):
            DynamoTable(client, "table").get(KEY)
