"""Functions that report what the emulator gave them."""

import json
from importlib.util import find_spec

import layered

seen = []


class Flaky(Exception):
    pass


def handle(event, context):
    match event:
        case {"httpMethod": _}:
            report = {"event": event, "origin": layered.ORIGIN, "has_botocore": bool(find_spec("botocore"))}
            return {"statusCode": 200, "multiValueHeaders": {"Set-Cookie": ["a=1", "b=2"]}, "body": json.dumps(report)}
        case {"Records": [{"dynamodb": change}, *_]}:
            seen.append(change["Keys"]["pk"]["S"])
            print("stream record", seen[-1])
            first_time = seen.count(seen[-1]) == 1
            return {"batchItemFailures": [{"itemIdentifier": change["SequenceNumber"]}] if first_time else []}
    raise Flaky("as asked")
