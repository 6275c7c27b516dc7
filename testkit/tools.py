"""Finds external programs, and installs those that tests and benchmarks need once for each machine."""

import os
import shutil
import subprocess
from collections.abc import Callable
from pathlib import Path

import platformdirs
from filelock import FileLock


class MissingTool(Exception):
    """A required program is not on PATH."""


def tool(name: str) -> str:
    """Return a program's path. Raises `MissingTool` if it is not on PATH."""
    path = shutil.which(name)
    if path is None:
        raise MissingTool(f"This needs `{name}` on PATH.")
    return path


def is_root() -> bool:
    return os.geteuid() == 0


def cache_folder() -> Path:
    # Root runs OpenSearch as `nobody`, who cannot enter root's home.
    locate = platformdirs.site_cache_path if is_root() else platformdirs.user_cache_path
    return locate("counterfoil-rig", ensure_exists=True)


def installed(name: str, install: Callable[[Path], None]) -> Path:
    """Return the cache's folder of this name, calling `install` to fill it unless an earlier call finished."""
    folder = cache_folder() / name
    finished = folder / ".installed"
    with FileLock(f"{folder}.lock"):
        if not finished.exists():
            shutil.rmtree(folder, ignore_errors=True)
            install(folder)
            finished.touch()
    return folder


def run(*command: str | Path, cwd: Path | None = None, env: dict[str, str] | None = None) -> str:
    """Run a command to its end, and return what it printed. A failure carries that output."""
    done = subprocess.run(
        command, cwd=cwd, env=env, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    )
    if done.returncode:
        raise RuntimeError(f"{' '.join(map(str, command))} exited with {done.returncode}:\n{done.stdout[-8000:]}")
    return done.stdout
