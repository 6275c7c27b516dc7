"""A word erased from the middle of a chat is looked for in every store of the deployed stack."""

import httpx
import pytest

from testkit.client import eventually
from tests.support.erasures import assert_receipts_still_verify, erase, planted_chat

pytestmark = pytest.mark.aws


def pages(deployed, service, operation, wanted, **request):
    found = deployed.aws.client(service).get_paginator(operation).paginate(**request).search(wanted)
    return [each for each in found if each is not None]


def table(deployed):
    return pages(deployed, "dynamodb", "scan", "Items", TableName=deployed.backend.settings.table)


def bucket(deployed):
    name, s3 = deployed.backend.settings.bucket, deployed.aws.client("s3")
    assert s3.get_bucket_versioning(Bucket=name).get("Status") is None
    keys = pages(deployed, "s3", "list_objects_v2", "Contents[].Key", Bucket=name)
    return [(key, deployed.backend.blobs.get(key)) for key in keys]


def index(deployed, opensearch_url):
    """Each document's own fields, and the terms that the inverted index holds for it."""
    with httpx.Client(base_url=f"{opensearch_url}/{deployed.backend.index.name}", timeout=60) as node:
        search = {"size": 10_000, "_source": {"excludes": ["vector"]}}
        hits = node.post("/_search", json=search).raise_for_status().json()["hits"]["hits"]
        assert len(hits) < 10_000
        wanted = {"ids": [hit["_id"] for hit in hits], "parameters": {"fields": ["*_terms", "tags", "speaker"]}}
        return hits, hits and node.post("/_mtermvectors", json=wanted).raise_for_status().json()


def stream(deployed):
    streams, records = deployed.aws.client("dynamodbstreams"), []
    arn = deployed.aws.client("dynamodb").describe_table(TableName=deployed.backend.settings.table)["Table"][
        "LatestStreamArn"
    ]
    for shard in streams.describe_stream(StreamArn=arn)["StreamDescription"]["Shards"]:
        start = {"StreamArn": arn, "ShardId": shard["ShardId"], "ShardIteratorType": "TRIM_HORIZON"}
        place = streams.get_shard_iterator(**start)["ShardIterator"]
        while place and (page := streams.get_records(ShardIterator=place))["Records"]:
            records += page["Records"]
            place = page.get("NextShardIterator")
    return records


def executions(deployed):
    machines = pages(deployed, "stepfunctions", "list_state_machines", "stateMachines[].stateMachineArn")
    return [
        pages(deployed, "stepfunctions", "get_execution_history", "events", executionArn=arn)
        for machine in machines
        for arn in pages(
            deployed, "stepfunctions", "list_executions", "executions[].executionArn", stateMachineArn=machine
        )
    ]


def queues(deployed):
    sqs = deployed.aws.client("sqs")
    return [
        sqs.receive_message(QueueUrl=url, MaxNumberOfMessages=10, VisibilityTimeout=0).get("Messages")
        for url in pages(deployed, "sqs", "list_queues", "QueueUrls")
    ]


# A hard delete and the end of retention remove a memory as an erasure does.
@pytest.mark.parametrize("way", ["redact", "erasure"])
def test_no_store_keeps_a_word_from_the_middle_of_a_chat(deployed, opensearch_url, way):
    owner = deployed.new_workspace().owner()
    api = owner.new_key()

    def holding(**stores):
        return {name for name, held in stores.items() if planted.found_in(repr(held).encode())}

    def stores_with_text():
        return holding(table=table(deployed), bucket=bucket(deployed), index=index(deployed, opensearch_url))

    with planted_chat(api, owner, eventually) as planted:
        eventually(lambda: stores_with_text() == {"table", "bucket", "index"})
        erase(way, api, owner, planted)
        # A job that was under way may index the text once more, and then has it purged again.
        eventually(lambda: not work_left(deployed, owner) and not stores_with_text())

    in_passing = {"stream": stream(deployed), "executions": executions(deployed), "logs": deployed.log_lines()}
    assert all(in_passing.values())
    assert holding(**in_passing, queues=queues(deployed)) == set()
    assert_receipts_still_verify(api, planted)
    audit = deployed.counterfoil("audit", "--workspace", owner.session["workspace_id"])
    assert audit.returncode == 0, audit.stdout + audit.stderr


def work_left(deployed, owner):
    kinds = ("ingest", "archive", "purge", "erasure")
    tasks = deployed.backend.table.scan([f"task#{kind}#" for kind in kinds])
    return [task for task in tasks if owner.session["workspace_id"] in task.body]
