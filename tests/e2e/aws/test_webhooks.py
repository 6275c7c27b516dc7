"""Events through the deployed stack: the stream, the bus, the matcher, SQS and the sender."""

import json
import os
import subprocess
import sys
import uuid
from pathlib import Path

import pytest

from testkit.client import eventually
from testkit.receivers import SECRET_PATH, Receiver, deliveries, new_agent, replay, subscribe

pytestmark = pytest.mark.aws

RULE_EXAMPLE = Path(__file__).parents[3] / "examples/eventbridge_rule.py"


@pytest.fixture
def owner(deployed):
    return deployed.access.owner()


@pytest.fixture
def api(owner):
    return owner.new_key(owner.new_namespace(f"test-{uuid.uuid4().hex[:12]}")["id"])


def test_a_delivery_is_retried_until_it_is_a_dead_letter_and_then_replays(ministack, deployed, owner, api):
    pauses = json.loads(deployed.outputs["Settings"])["COUNTERFOIL_WEBHOOK_RETRY_SECONDS"].split(",")
    with Receiver(lambda call: 500) as receiver:
        webhook = subscribe(api, new_agent(owner), receiver, {"q": "pump"})
        memory_id = api.add("The pump was serviced.")
        (dead,) = eventually(lambda: deliveries(owner, webhook, status="dead"))
        assert [attempt["status_code"] for attempt in dead["attempts"]] == [500] * (len(pauses) + 1)

        receiver.answer = lambda call: 200
        replay(owner, dead)
        eventually(lambda: deliveries(owner, webhook, status="delivered"))
    assert deliveries(owner, webhook, status="dead") == []
    assert {call.id for call in receiver.calls} == {dead["id"]}
    assert {call.verified(webhook["secret"])["data"]["memory_id"] for call in receiver.calls} == {memory_id}

    logs = ministack.client("logs").get_paginator("filter_log_events")

    def lines_about_it():
        events = logs.paginate(logGroupName=deployed.outputs["LogGroup"]).search("events[].message")
        return [line for line in events if dead["id"] in line]

    lines = eventually(lines_about_it)
    assert any("Dead letter" in line for line in lines)
    assert SECRET_PATH not in str(lines)


def test_the_example_rule_hears_of_a_memory_by_its_ids_alone(ministack, deployed, api):
    example = [sys.executable, RULE_EXAMPLE, deployed.outputs["EventBus"], "new-memories"]
    queue = subprocess.check_output(example, env=os.environ | ministack.environment, text=True).strip()
    memory_id = api.add("The gate code is marzipan.", scope="customer-42")
    sqs = ministack.client("sqs")

    def bodies_about_it():
        messages = sqs.receive_message(QueueUrl=queue, MaxNumberOfMessages=10).get("Messages", [])
        return [message["Body"] for message in messages if memory_id in message["Body"]]

    body = eventually(bodies_about_it)[0]
    event = json.loads(body)
    assert (event["detail-type"], event["detail"]["data"]["memory_id"]) == ("memory.admitted", memory_id)
    assert "marzipan" not in body
    assert "customer-42" not in body
