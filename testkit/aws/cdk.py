"""The real CDK CLI, pointed at ministack."""

import json
import os
import tempfile
from functools import cache
from pathlib import Path

from infra.deploy import CDK
from testkit.aws.ministack import ACCOUNT, REGION, Ministack
from testkit.tools import run, tool


def environment(stack: Ministack) -> dict[str, str]:
    ours = ("AWS_", "CDK_", "COUNTERFOIL_")
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    quiet = {"CDK_DISABLE_CLI_TELEMETRY": "true", "CDK_DISABLE_VERSION_CHECK": "true"}
    # npx fetches the CLI now, while it still has the caller's certificates, and finds it in its cache afterwards.
    _fetch()
    own = {"CDK_HOME": str(stack.log.parent / "cdk"), "npm_config_offline": "true"}
    return inherited | stack.environment | quiet | own


def cdk(stack: Ministack, *arguments: str, cwd: Path) -> str:
    return run(*CDK, "--no-color", *arguments, cwd=cwd, env=environment(stack))


@cache
def _fetch() -> None:
    tool("npx")
    run(*CDK, "--version", env=os.environ | {"CDK_DISABLE_CLI_TELEMETRY": "true"})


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
