"""What goes wrong gets one line that names the fix, and an exit code that a script can use."""

import socket
import subprocess
import sys

import httpx
import pytest

from testkit.receivers import Receiver
from testkit.servers import counterfoil, environment


def test_a_wrong_url_names_its_setting(cli, access):
    with socket.socket() as deaf, Receiver() as other_service:
        deaf.bind(("127.0.0.1", 0))
        wrong = {
            f"http://127.0.0.1:{deaf.getsockname()[1]}": 5,
            other_service.url: 5,
            f"{access.url}/v1": 5,
            f"{access.url}/console/": 5,
            access.url.removeprefix("http://"): 2,
            access.url.replace("//", "//ada:hunter2@"): 2,
            "http://127.0.0.1:port": 2,
        }
        for url, code in wrong.items():
            cli.set(url=url)
            line = cli.fails(code, "list")
            assert "COUNTERFOIL_URL" in line
            assert "hunter2" not in line


def test_a_wrong_key_names_its_setting_and_is_not_printed(cli, access):
    for key in ("", "ak_wrong", access.key[:-4], f"“{access.key}”", f"{access.key}\nmore"):
        cli.set(api_key=key)
        line = cli.fails(4, "search", "pump")
        assert "COUNTERFOIL_API_KEY" in line
        assert access.key[:-4] not in line
    cli.set(url=f" {access.url}/\r\n", api_key=f"{access.key}\r\n")
    assert cli.json("list") == {"data": []}


@pytest.mark.parametrize(
    ("code", "arguments", "named"),
    [
        (1, ["add", " "], "content"),
        (1, ["add", "Pump", "--occurred-at", "01/02/2024"], "ISO 8601"),
        (2, ["add", "Pump", "-m", "colour"], "KEY=VALUE"),
        (2, ["add", "Caf\udce9"], "UTF-8"),
        (3, ["import", "nowhere.txt"], "nowhere.txt"),
        (1, ["export", "-o", "nowhere/backup.json"], "cannot be written"),
    ],
)
def test_bad_input_is_named(cli, code, arguments, named):
    assert named in cli.fails(code, *arguments)


def test_with_json_a_failure_is_json_too(cli):
    assert cli.json("add", " ", code=1)["error"]["code"] == "invalid_request"


def test_a_write_whose_answer_was_lost_is_not_made_twice(cli, api, monkeypatch):
    cli.login()
    send, lost = httpx.Client.send, []

    def lose_the_first_answer(client, request, **options):
        response = send(client, request, **options)
        if request.method != "PATCH" or lost:
            return response
        lost.append(response.json())
        raise httpx.ReadError("The connection was reset.")

    monkeypatch.setattr(httpx.Client, "send", lose_the_first_answer)
    created = cli.json("namespaces", "create", "drafts")
    assert [cli.json("namespaces", "rename", created["id"], "notes")] == lost


def test_a_gateways_timeout_exits_as_an_outage(cli, monkeypatch):
    timeout = {"error": {"code": "timeout", "message": "The request took too long.", "details": {}}}
    monkeypatch.setattr(httpx.Client, "send", lambda client, request: httpx.Response(504, json=timeout))
    cli("list", code=5)


def test_help_loads_no_model_and_no_aws_or_http_library():
    run = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "counterfoil", "--help"], capture_output=True, text=True
    )
    loaded = {line.split("|")[-1].strip().split(".")[0] for line in run.stderr.splitlines()}
    assert "search" in run.stdout
    assert "typer" in loaded
    assert not loaded & {"boto3", "botocore", "aws_lambda_powertools", "onnxruntime", "tokenizers", "numpy", "httpx"}


def test_the_shell_completes_commands():
    asking = {"_COUNTERFOIL_COMPLETE": "complete_bash", "COMP_WORDS": "counterfoil webhooks re", "COMP_CWORD": "2"}
    program = "from counterfoil.entrypoints.cli.main import app; app(prog_name='counterfoil')"
    offered = subprocess.check_output([sys.executable, "-c", program], env=environment() | asking, text=True)
    assert offered.split() == ["rebind", "replay"]


def test_the_real_process_ends_without_a_traceback(access):
    run = counterfoil("list", url=access.url, api_key="ak_wrong")
    assert (run.returncode, len(run.stderr.splitlines())) == (4, 1)
