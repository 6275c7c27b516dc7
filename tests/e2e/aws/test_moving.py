"""`counterfoil workspace move`, from a data folder to the deployed stack and back."""

import json
from dataclasses import replace

import pytest

from testkit.aws.deployment import STACK
from testkit.client import ok, refused
from testkit.servers import COMMAND, ServerThread
from tests.support.workspaces import furnish, shown

pytestmark = pytest.mark.aws


def test_a_workspace_goes_from_one_machine_to_aws_and_back(deployed, start_server, tmp_path):
    def succeeds(*arguments):
        run = deployed.run([*COMMAND, *map(str, arguments)], {})
        assert run.returncode == 0, run.stdout + run.stderr
        return run.stdout

    server = start_server()
    access = server.new_workspace()
    api, owner = access.client(), access.owner()
    names = furnish(api, owner)
    server.drain()
    before, log, first, second = shown(api, owner), tmp_path / "log.json", tmp_path / "first", tmp_path / "second"
    log.write_text(api.get("/v1/log").text)
    succeeds("backup", tmp_path / "laptop.zip", "--data", server.backend.folder)
    succeeds("restore", tmp_path / "laptop.zip", "--data", first)
    moving = ("workspace", "move", owner.session["workspace_id"], "--yes", "--grace-seconds", 2, "--json")

    moved = json.loads(succeeds(*moving, "--data", first, "--to-stack", STACK))
    on_aws = replace(access, url=deployed.url)
    there = on_aws.client()
    assert there.found("Where does she sit on a plane?")[0] == names["edited"]
    assert shown(there, on_aws.owner()) == before
    assert ok(there.get("/v1/log"))["verifier_key"] == moved["verifier_key"]
    succeeds("audit", "--stack", STACK, "--checkpoint", log)
    added = there.add("The ferry leaves at noon")
    (log_on_aws := tmp_path / "log-on-aws.json").write_text(there.get("/v1/log").text)

    succeeds(*moving, "--stack", STACK, "--to-data", second)
    refused(there.get("/v1/memories"), 401)
    for saved in (log, log_on_aws):
        succeeds("audit", "--data", second, "--checkpoint", saved)
    with ServerThread(second, server.backend.embedder) as back:
        assert replace(access, url=back.url).client().found("When does the boat go?")[0] == added
