"""The SQS queues that tasks travel through, or wait in until they are due."""

import json
import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Literal

from counterfoil.aws.home import AwsHome
from counterfoil.aws.outages import outage_as
from counterfoil.errors import Unavailable
from counterfoil.grouping import chunks
from counterfoil.storage.items import Key
from counterfoil.storage.tasks import Task
from counterfoil.workers import worker_for

Lane = Literal["dispatcher", "sealer", "sender", "worker"]
"""A queue, named for the Lambda that reads it."""

LONGEST_DELAY_SECONDS = 900

_LANES: dict[str, Lane] = {"ingest": "dispatcher", "event": "dispatcher", "seal": "sealer", "delivery": "sender"}
_MESSAGES_PER_CALL = 10
_KEYS_PER_MESSAGE = 200


def lane_of(kind: str) -> Lane:
    return _LANES.get(kind, "worker")


def keys_in(body: str) -> list[Key]:
    return [Key(*pair) for pair in json.loads(body)]


class Queues:
    def __init__(self, home: AwsHome, urls: Mapping[Lane, str]) -> None:
        self._home = home
        self._urls = urls

    def send(self, tasks: Iterable[Task], *, least_delay: int = 0) -> None:
        """Each batch arrives when it is due. What is due later than SQS can wait is left to the sweeper."""
        now = self._home.now()
        alike: defaultdict[tuple[str, str, int], list[Task]] = defaultdict(list)
        for task in tasks:
            delay = max(math.ceil((task.due_at - now).total_seconds()), least_delay)
            if delay <= LONGEST_DELAY_SECONDS:
                alike[task.kind, task.workspace_id, delay].append(task)
        messages: defaultdict[Lane, list[dict[str, object]]] = defaultdict(list)
        for (kind, workspace_id, delay), group in alike.items():
            lane = lane_of(kind)
            for some in chunks(group, _KEYS_PER_MESSAGE):
                # The dispatcher makes its own batches. A group id gives each workspace a fair share of the queue.
                for batch in [some] if lane == "dispatcher" else worker_for(kind).batches(some):
                    body = json.dumps([task.key for task in batch])
                    messages[lane].append({"MessageBody": body, "DelaySeconds": delay, "MessageGroupId": workspace_id})
        for lane, waiting in messages.items():
            for sent_together in chunks(waiting, _MESSAGES_PER_CALL):
                self._send(lane, sent_together)

    def _send(self, lane: Lane, messages: Sequence[dict[str, object]]) -> None:
        entries = [{"Id": str(place), **message} for place, message in enumerate(messages)]
        with outage_as("queue_unavailable", "SQS"):
            answer = self._home.client("sqs").send_message_batch(QueueUrl=self._urls[lane], Entries=entries)
        if failed := answer.get("Failed"):
            raise Unavailable("queue_unavailable", f"SQS did not take {len(failed)} messages ({failed[0]['Code']}).")
