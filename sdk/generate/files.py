"""Each generated file, and what it should hold."""

import subprocess
import sys
from pathlib import Path

import yaml

from sdk.generate import python, typescript
from sdk.generate.description import Api

_SDK = Path(__file__).parents[1]
_NOTICE = "Generated from openapi.yaml by `make sdk`. Do not edit."


def generated_files() -> dict[Path, str]:
    api = Api(yaml.safe_load((_SDK.parent / "openapi.yaml").read_text(encoding="utf-8")))
    files = {}
    for write in (python.models, python.params, python.routes):
        path = _SDK / "python/src/counterfoil_client" / f"{write.__name__}.py"
        files[path] = _tidied(path, "\n".join([f"# {_NOTICE}", *write(api)]))
    for write in (typescript.types, typescript.routes):
        files[_SDK / "typescript/src/generated" / f"{write.__name__}.ts"] = "\n".join(
            [f"// {_NOTICE}", *write(api), ""]
        )
    return files


def _tidied(path: Path, source: str) -> str:
    for step in (["check", "--fix-only"], ["format"]):
        ruff = [sys.executable, "-m", "ruff", *step, "--quiet", "--stdin-filename", str(path), "-"]
        source = subprocess.run(ruff, input=source, stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout
    return source
