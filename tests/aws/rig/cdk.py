"""The real CDK CLI, pointed at ministack."""

import json
import os
import tempfile
from pathlib import Path

from tests.aws.rig.ministack import ACCOUNT, REGION, Ministack
from tests.aws.rig.tools import installed, run, tool

VERSION = "2.1149.0"


def cdk(stack: Ministack, *arguments: str, cwd: Path) -> str:
    home = installed(f"cdk-{VERSION}", _install)
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(("AWS_", "CDK_"))}
    quiet = {"CDK_DISABLE_CLI_TELEMETRY": "true", "CDK_DISABLE_VERSION_CHECK": "true"}
    environment = inherited | stack.environment | quiet | {"CDK_HOME": str(stack.log.parent / "cdk")}
    return run(home / "node_modules/.bin/cdk", "--no-notices", "--no-color", *arguments, cwd=cwd, env=environment)


def bootstrap(stack: Ministack) -> None:
    with tempfile.TemporaryDirectory() as empty:  # beside a cdk.json, the CLI would synthesize the app first
        cdk(stack, "bootstrap", f"aws://{ACCOUNT}/{REGION}", cwd=Path(empty))


def deploy(stack: Ministack, *arguments: str, cwd: Path) -> dict[str, dict[str, str]]:
    """Returns the outputs of each deployed stack, by the stack's name."""
    with tempfile.TemporaryDirectory() as scratch:
        outputs = Path(scratch, "outputs.json")
        options = ("--require-approval=never", f"--outputs-file={outputs}", f"--output={scratch}/cdk.out")
        cdk(stack, "deploy", *options, *arguments, cwd=cwd)
        return json.loads(outputs.read_text())


def _install(home: Path) -> None:
    run(tool("npm"), "install", "--no-audit", "--no-fund", "--prefix", home, f"aws-cdk@{VERSION}")
