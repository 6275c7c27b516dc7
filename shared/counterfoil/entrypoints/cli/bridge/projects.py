"""Names the project that the working folder belongs to."""

import re
import shutil
import subprocess
from pathlib import Path

# Leaves out the scheme, a user and password, and a port, so that ssh and https clones agree and no token is kept.
_REMOTE = re.compile(r"(?:\w[\w+.-]*://(?:[^/]*@)?([^/:]+)(?::\d*)?/|(?:[^/]*@)?([^/:]{2,}):(?!//)/?)([^?#]+)")


def git_scope() -> str | None:
    """`host/owner/name` of the origin, or else the repository's folder. None outside a repository."""
    git_folder = _git("rev-parse", "--git-common-dir")
    if git_folder is None:
        return None
    common = Path(git_folder).resolve()
    return remote_name(_git("config", "remote.origin.url") or "") or str(
        common.parent if common.name == ".git" else common
    )


def remote_name(url: str) -> str | None:
    found = _REMOTE.match(url)
    return found and f"{(found[1] or found[2]).lower()}/{found[3].rstrip('/').removesuffix('.git')}"


def _git(*arguments: str) -> str | None:
    if shutil.which("git") is None:
        return None
    run = subprocess.run(["git", *arguments], stdin=subprocess.DEVNULL, capture_output=True, check=False)
    return run.stdout.decode(errors="replace").strip() or None if run.returncode == 0 else None
