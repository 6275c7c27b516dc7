"""The emulator takes a real `cdk deploy`, and the launcher's patches hold."""

import json
import shlex
import sys
from pathlib import Path

import boto3
import httpx
import pytest
from botocore.exceptions import ClientError

from testkit.aws import cdk
from testkit.aws.ministack import REGION
from testkit.client import eventually

pytestmark = pytest.mark.aws


@pytest.fixture(scope="module")
def outputs(bootstrapped):
    app = shlex.join([sys.executable, "app.py"])
    return cdk.deploy(bootstrapped, "--app", app, cwd=Path(__file__).with_name("probe_app"))["Probe"]


@pytest.fixture
def api(ministack, outputs):
    url = ministack.api_url(outputs["ApiId"], "prod")
    with httpx.Client(base_url=url, verify=ministack.tls, trust_env=False, timeout=30) as client:
        yield client


def test_a_request_reaches_the_function_as_the_gateway_would_send_it(api):
    response = api.post("/any/a%20b/c?x=1&x=2", content=b"\xff", headers={"Content-Type": "application/pdf"})
    event = response.json()["event"]
    assert (event["path"], event["pathParameters"]) == ("/any/a%20b/c", {"proxy": "a%20b/c"})
    assert (event["body"], event["isBase64Encoded"]) == ("/w==", True)
    assert event["queryStringParameters"] == {"x": "2"}
    assert response.headers.get_list("Set-Cookie") == ["a=1", "b=2"]


def test_a_function_sees_its_layer_and_none_of_the_emulators_packages(api):
    report = api.get("/things/1").json()
    assert (report["origin"], report["has_botocore"]) == ("layer", False)


def test_gateway_responses_come_from_the_openapi_body(api):
    response = api.get("/nowhere")
    assert (response.status_code, response.json()) == (404, {"code": "route_not_found"})


def test_a_state_machine_catches_an_error_by_its_class(ministack, outputs):
    machines = ministack.client("stepfunctions")
    arn = machines.start_execution(stateMachineArn=outputs["MachineArn"])["executionArn"]
    output = eventually(lambda: machines.describe_execution(executionArn=arn).get("output"))
    assert json.loads(output)["Error"] == "Flaky"


def test_stream_records_are_filtered_and_a_failed_one_comes_again(ministack, outputs):
    table, logs = ministack.client("dynamodb"), ministack.client("logs")
    for key in ("other", "job1"):
        table.put_item(TableName=outputs["TableName"], Item={"pk": {"S": key}})

    def deliveries():
        events = logs.filter_log_events(logGroupName=f"/aws/lambda/{outputs['FunctionName']}")["events"]
        return [event["message"] for event in events if event["message"].startswith("stream record")]

    eventually(lambda: len(deliveries()) > 1)
    assert deliveries() == ["stream record job1"] * 2


def test_a_role_can_do_only_what_it_was_granted(ministack, outputs):
    role = ministack.client("lambda").get_function_configuration(FunctionName=outputs["FunctionName"])["Role"]
    iam = ministack.client("iam")
    trust = {"Effect": "Allow", "Principal": {"AWS": "*"}, "Action": "sts:AssumeRole"}
    iam.update_assume_role_policy(RoleName=role.split("/")[-1], PolicyDocument=json.dumps({"Statement": [trust]}))
    keys = ministack.client("sts").assume_role(RoleArn=role, RoleSessionName="probe")["Credentials"]
    session = boto3.Session(keys["AccessKeyId"], keys["SecretAccessKey"], keys["SessionToken"], REGION)
    table = session.client("dynamodb", endpoint_url=ministack.url, verify=str(ministack.certificate))
    with pytest.raises(ClientError, match="AccessDenied"):
        table.put_item(TableName=outputs["TableName"], Item={"pk": {"S": "denied"}})
