"""The Table port over DynamoDB."""

import random
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any

from counterfoil.adapters.aws.outages import outage_as
from counterfoil.common.iterables import chunks
from counterfoil.common.parallel import gather
from counterfoil.domain.errors import Unavailable
from counterfoil.ports.table import (
    Add,
    Check,
    Condition,
    ConditionFailed,
    Expect,
    Item,
    Key,
    Put,
    Write,
    check_limits,
    storable,
)

if TYPE_CHECKING:
    from mypy_boto3_dynamodb import DynamoDBClient


PARTITION_KEY = "pk"
SORT_KEY = "sk"
TTL_ATTRIBUTE = "discard_after"

_COUNT_PREFIX = "count_"
_KEYS_PER_BATCH = 100
_ATTEMPTS = 8
_RETRYABLE_CANCELLATIONS = {"None", "TransactionConflict", "ThrottlingError", "ProvisionedThroughputExceeded"}
_outages = partial(outage_as, "storage_unavailable", "DynamoDB")


class DynamoTable:
    """A DynamoDB table, read with strong consistency. Conflicts and throttling are retried with backoff."""

    def __init__(self, client: "DynamoDBClient", name: str) -> None:
        self._client = client
        self._name = name

    def get(self, key: Key) -> Item | None:
        if not storable(key):
            return None
        with _outages():
            found = self._client.get_item(TableName=self._name, Key=_key(key), ConsistentRead=True).get("Item")
        return _item(found) if found else None

    def get_many(self, keys: Iterable[Key]) -> dict[Key, Item]:
        batches = chunks(filter(storable, set(keys)), _KEYS_PER_BATCH)
        return {item.key: item for items in gather(*(partial(self._batch, b) for b in batches)) for item in items}

    def query(
        self, partition: str, *, prefix: str = "", after: str | None = None, descending: bool = False, limit: int
    ) -> list[Item]:
        if not storable(Key(partition, prefix or "any")):
            return []
        request: dict[str, Any] = {
            "TableName": self._name,
            "ConsistentRead": True,
            "ScanIndexForward": not descending,
            "KeyConditionExpression": f"{PARTITION_KEY} = :partition",
            "ExpressionAttributeValues": {":partition": {"S": partition}},
        }
        if prefix:
            request["KeyConditionExpression"] += f" AND begins_with({SORT_KEY}, :prefix)"
            request["ExpressionAttributeValues"][":prefix"] = {"S": prefix}
        # DynamoDB refuses a start outside the range, which is either before all of it or past all of it.
        if after and after.startswith(prefix):
            request["ExclusiveStartKey"] = _key(Key(partition, after))
        elif after is not None and (after <= prefix) == descending:
            return []
        items: list[Item] = []
        while len(items) < limit:
            with _outages():
                page = self._client.query(**request, Limit=limit - len(items))
            items += map(_item, page["Items"])
            if "LastEvaluatedKey" not in page:
                break
            request["ExclusiveStartKey"] = page["LastEvaluatedKey"]
        return items

    def scan(self, prefixes: Sequence[str]) -> Iterator[Item]:
        values = {f":p{index}": {"S": prefix} for index, prefix in enumerate(prefixes)}
        pages = self._client.get_paginator("scan").paginate(
            TableName=self._name,
            ConsistentRead=True,
            FilterExpression=" OR ".join(f"begins_with({PARTITION_KEY}, {name})" for name in values),
            ExpressionAttributeValues=values,
        )
        with _outages():
            for page in pages:
                yield from map(_item, page["Items"])

    def transact(self, writes: Sequence[Write]) -> None:
        check_limits(writes)
        actions = [self._action(write) for write in writes]
        if not actions:
            return
        with _outages():
            # The SDK's own retries repeat a token, so they apply once. It does not retry a cancelled transaction.
            for _ in _attempts():
                try:
                    self._client.transact_write_items(TransactItems=actions)
                    return
                except self._client.exceptions.TransactionCanceledException as cancelled:
                    response: Mapping[str, Any] = cancelled.response
                    reasons = [reason.get("Code", "None") for reason in response.get("CancellationReasons", [])]
                    failed = [w.key for w, why in zip(writes, reasons, strict=False) if why == "ConditionalCheckFailed"]
                    if failed:
                        raise ConditionFailed(failed) from None
                    if not _RETRYABLE_CANCELLATIONS.issuperset(reasons):
                        raise

    def add(self, addition: Add) -> Mapping[str, int]:
        attempts = _attempts()
        while True:
            next(attempts)
            with _outages(), suppress(self._client.exceptions.TransactionConflictException):
                updated = self._client.update_item(**self._update(addition), ReturnValues="ALL_NEW")
                return _item(updated["Attributes"]).counts

    def compact(self) -> None:
        """Do nothing. Only AWS can clear DynamoDB's storage."""

    def _batch(self, keys: Sequence[Key]) -> list[Item]:
        items: list[Item] = []
        unread: Any = {self._name: {"Keys": [_key(key) for key in keys], "ConsistentRead": True}}
        retries = _attempts()
        while unread:
            with _outages():
                response = self._client.batch_get_item(RequestItems=unread)
            found = response["Responses"].get(self._name, [])
            items += map(_item, found)
            unread = response.get("UnprocessedKeys")
            if unread and not found:
                next(retries)
        return items

    def _action(self, write: Write) -> Any:
        if isinstance(write, Add):
            return {"Update": self._update(write)}
        common = {"TableName": self._name, **_condition(write.expect)}
        if not isinstance(write, Put):
            return {"ConditionCheck" if isinstance(write, Check) else "Delete": {**common, "Key": _key(write.key)}}
        item = {**_key(write.key), "body": {"S": write.body}, "revision": {"S": write.revision}}
        if write.discard_after is not None:
            item[TTL_ATTRIBUTE] = {"N": str(write.discard_after)}
        return {"Put": {**common, "Item": item}}

    def _update(self, addition: Add) -> dict[str, Any]:
        names = {f"#c{index}": _COUNT_PREFIX + name for index, name in enumerate(addition.amounts)}
        values = {f":c{index}": {"N": str(amount)} for index, amount in enumerate(addition.amounts.values())}
        expression = "ADD " + ", ".join(f"{name} {value}" for name, value in zip(names, values, strict=True))
        if addition.discard_after is not None:
            expression += f" SET {TTL_ATTRIBUTE} = :ttl"
            values[":ttl"] = {"N": str(addition.discard_after)}
        return {
            "TableName": self._name,
            "Key": _key(addition.key),
            "UpdateExpression": expression,
            "ExpressionAttributeNames": names,
            "ExpressionAttributeValues": values,
        }


def _attempts() -> Iterator[int]:
    """Yield each attempt's number, with exponential backoff and jitter in between. Asking for one too many raises."""
    for attempt in range(_ATTEMPTS):
        if attempt:
            time.sleep(random.uniform(0, 0.01 * 2**attempt))
        yield attempt
    raise Unavailable("storage_unavailable", "DynamoDB stayed too busy to answer.")


def _key(key: Key) -> dict[str, Any]:
    return {PARTITION_KEY: {"S": key.partition}, SORT_KEY: {"S": key.sort}}


def _item(stored: Mapping[str, Any]) -> Item:
    key = Key(stored[PARTITION_KEY]["S"], stored[SORT_KEY]["S"])
    body, revision = (stored.get(name, {}).get("S", "") for name in ("body", "revision"))
    counters = (name for name in stored if name.startswith(_COUNT_PREFIX))
    counts = {name.removeprefix(_COUNT_PREFIX): int(stored[name]["N"]) for name in counters}
    return Item(key, body, revision, counts, int(stored[TTL_ATTRIBUTE]["N"]) if TTL_ATTRIBUTE in stored else None)


def _condition(expect: Condition) -> dict[str, Any]:
    if expect is Expect.ANYTHING:
        return {}
    if expect is Expect.ABSENT:
        return {"ConditionExpression": f"attribute_not_exists({PARTITION_KEY})"}
    if expect is Expect.PRESENT:
        return {"ConditionExpression": f"attribute_exists({PARTITION_KEY})"}
    return {"ConditionExpression": "revision = :revision", "ExpressionAttributeValues": {":revision": {"S": expect}}}
