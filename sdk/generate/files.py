"""Compute the path and the text of each generated file."""

import subprocess
import sys
from pathlib import Path

import yaml

from sdk.generate import python, typescript
from sdk.generate.spec import Api

_SDK = Path(__file__).parents[1]
_NOTICE = "Generated from openapi.yaml by `make sdk`. Do not edit."


def generated_files(typescript_project: Path = _SDK / "typescript") -> dict[Path, str]:
    """Generate every file, in memory. `typescript_project` is a copy of sdk/typescript in which `npm ci` has run."""
    api = Api(yaml.safe_load((_SDK.parent / "openapi.yaml").read_text(encoding="utf-8")))
    files = {}
    for name, source in python.modules(api).items():
        path = _SDK / "python/src/counterfoil_client" / name
        files[path] = _formatted(path, f"# {_NOTICE}\n{source}")
    for name, source in typescript.modules(api, typescript_project).items():
        files[_SDK / "typescript/src/generated" / name] = f"// {_NOTICE}\n\n{source.strip()}\n"
    return files


def _formatted(path: Path, source: str) -> str:
    for step in (["check", "--fix-only"], ["format"]):
        ruff = [sys.executable, "-m", "ruff", *step, "--quiet", "--stdin-filename", str(path), "-"]
        source = subprocess.run(ruff, input=source, stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout
    return source
