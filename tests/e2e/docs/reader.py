"""Runs a page's examples against a new server, as a reader would type them."""

import re
import shutil
import subprocess
import sys

from testkit.client import Client
from testkit.servers import PASSWORD, environment
from tests.support.installs import compiled, python_sdk, typescript_sdk
from tests.support.tools import require_tools

# Nothing else is on the reader's PATH, so a block that would deploy or install something fails and needs a mark.
TOOLS = ("bash", "cat", "cp", "curl", "grep", "head", "jq", "ls", "mkdir", "mv", "node", "rm", "sleep", "tail", "tar")
EVERY_SCOPE = ["memory.read", "memory.write", "memory.erase", "workspace.admin"]
STRICT_SHELL = """set -Eeuo pipefail; trap 'echo "This failed: $BASH_COMMAND" >&2' ERR"""


class Reader:
    def __init__(self, server, other_site, tmp_path_factory):
        self._factory, self._folder = tmp_path_factory, tmp_path_factory.mktemp("reader")
        self._addresses = {
            "http://127.0.0.1:8787": server.url,
            "https://memory.example.com": server.url,
            "https://example.com": other_site,
        }
        home = _home_in(tmp_path_factory.mktemp("home"))
        first_key = re.search(r"API key +(\S+)", server.output)[1]
        settings = environment(url=server.url, api_key=first_key, data=server.data, owner_password=PASSWORD)
        self._environment = settings | {
            "ADMIN_KEY": Client.signed_in(server.url, "owner@localhost", PASSWORD).new_key(scopes=EVERY_SCOPE).key,
            "AWS_ENDPOINT_URL": other_site,
            "CURL_HOME": str(home),
            "PATH": str(home / "bin"),
            "XDG_CONFIG_HOME": str(home),
        }

    def follow(self, language, blocks):
        """Run the blocks as one program, and return what it printed."""
        code = "\n".join(line for block in blocks for line in (*block.marked("given"), block.code))
        for shown, real in self._addresses.items():
            code = code.replace(shown, real)
        assert not re.findall(r"https?://(?!127\.0\.0\.1:)\S+", code), "an example may reach only loopback"
        return {"sh": self._shell, "python": self._python, "ts": self._typescript}[language](code)

    def _shell(self, code):
        require_tools("bash", *(name for name in ("curl", "jq") if re.search(rf"\b{name}\b", code)))
        return self._run("bash", "-c", f"{STRICT_SHELL}\n{code}")

    def _python(self, code):
        if "counterfoil_client" in code:
            return self._run(python_sdk(self._factory), "-I", "-c", code)
        return self._run(sys.executable, "-c", code)

    def _typescript(self, code):
        (file := typescript_sdk(self._factory) / f"{self._folder.name}.ts").write_text(code)
        return self._run("node", compiled(file))

    def _run(self, *command):
        done = subprocess.run(
            command, cwd=self._folder, env=self._environment, input="", capture_output=True, text=True, timeout=240
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout


def _home_in(folder):
    (folder / ".curlrc").write_text("fail\nsilent\nshow-error\n")
    (tools := folder / "bin").mkdir()
    for name in TOOLS:
        if path := shutil.which(name):
            (tools / name).symlink_to(path)
    (tools / "counterfoil").write_text(f'#!/bin/sh\nexec "{sys.executable}" -m counterfoil "$@"\n')
    (tools / "counterfoil").chmod(0o755)
    return folder
