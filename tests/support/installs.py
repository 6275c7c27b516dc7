"""Each SDK as a user gets it: packed, and installed outside the checkout."""

import os
import shutil
import subprocess
from functools import cache
from pathlib import Path

from tests.support.tools import require_tools

ROOT = Path(__file__).parents[2]
TYPESCRIPT = ROOT / "sdk" / "typescript"


def run(*command, cwd, **settings):
    if isinstance(command[0], str):
        require_tools(command[0])
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"} | settings
    done = subprocess.run(list(map(str, command)), cwd=cwd, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def python_sdk(tmp_path_factory):
    """Return the interpreter of an environment that holds only the SDK and what it declares."""
    return _install_python(tmp_path_factory.getbasetemp() / "python-sdk")


@cache
def _install_python(folder):
    folder.mkdir()
    run("uv", "build", "--out-dir", folder, ROOT / "sdk" / "python", cwd=folder)
    run("uv", "venv", "env", cwd=folder)
    pins = ROOT / "requirements" / "server.txt"
    run("uv", "pip", "install", "--python", "env", "-c", pins, *folder.glob("*.whl"), cwd=folder)
    return folder / "env" / "bin" / "python"


def typescript_sdk(tmp_path_factory):
    """Return the folder of a project that depends on the SDK."""
    require_tools("node", "npm")
    return _install_typescript(tmp_path_factory.getbasetemp() / "typescript-sdk")


@cache
def _install_typescript(folder):
    source = shutil.copytree(TYPESCRIPT, folder / "source", ignore=shutil.ignore_patterns("node_modules", "dist"))
    run("npm", "ci", "--prefer-offline", "--no-audit", cwd=source)
    run("npm", "pack", "--pack-destination", folder, cwd=source)
    (folder / "package.json").write_text('{"type": "module"}')
    run("npm", "install", "--prefer-offline", "--no-audit", *folder.glob("*.tgz"), cwd=folder)
    (folder / "node_modules" / "ai").symlink_to(source / "node_modules" / "ai")  # a user's own dependency
    return folder


def compiled(file):
    """Check a user's TypeScript file against the installed types, and return its JavaScript."""
    modules = file.parent / "source" / "node_modules"
    options = ["--strict", "--skipLibCheck", "--target", "es2022", "--module", "nodenext", "--types", "node"]
    run(modules / ".bin" / "tsc", *options, "--typeRoots", modules / "@types", file, cwd=file.parent)
    return file.with_suffix(".js")
