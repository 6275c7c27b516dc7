"""Sends a stack's `memory.admitted` events to a new SQS queue, and prints the queue's URL.

python examples/eventbridge_rule.py BUS QUEUE
"""

import json
import sys

import boto3

bus, name = sys.argv[1:]
events, sqs = boto3.client("events"), boto3.client("sqs")

url = sqs.create_queue(QueueName=name)["QueueUrl"]
queue = sqs.get_queue_attributes(QueueUrl=url, AttributeNames=["QueueArn"])["Attributes"]["QueueArn"]
pattern = {"source": ["counterfoil"], "detail-type": ["memory.admitted"]}
rule = events.put_rule(EventBusName=bus, Name=name, EventPattern=json.dumps(pattern))["RuleArn"]
may_send = {
    "Effect": "Allow",
    "Principal": {"Service": "events.amazonaws.com"},
    "Action": "sqs:SendMessage",
    "Resource": queue,
    "Condition": {"ArnEquals": {"aws:SourceArn": rule}},
}
policy = {"Version": "2012-10-17", "Statement": [may_send]}
sqs.set_queue_attributes(QueueUrl=url, Attributes={"Policy": json.dumps(policy)})
events.put_targets(EventBusName=bus, Rule=name, Targets=[{"Id": "queue", "Arn": queue}])
print(url)
