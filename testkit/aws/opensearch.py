"""A real OpenSearch node with the k-NN plugin."""

import json
import os
import pwd
import shutil
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import httpx

from testkit.processes import LOOPBACK, free_port, serving
from testkit.tools import installed, is_root, run, tool

VERSION = "3.5.0"
KNN_PLUGIN = f"org.opensearch.plugin:opensearch-knn:{VERSION}.0:zip"


@contextmanager
def opensearch(heap: str = "512m") -> Iterator[str]:
    """Yields the node's URL. Only Lucene's vector engine works: the plugin comes without its native libraries."""
    prefix = installed(f"opensearch-{VERSION}", _install)
    home = prefix / "libexec/opensearch"
    port = free_port()
    url = f"http://{LOOPBACK}:{port}"
    with tempfile.TemporaryDirectory(prefix="opensearch-", ignore_cleanup_errors=True) as scratch:
        folder = Path(scratch)
        config = shutil.copytree(home / "config", folder / "config")
        (config / "opensearch.yml").write_text(json.dumps(_settings(folder, port)))
        (config / "jvm.options").write_text("\n".join(_jvm_options(folder, heap)))
        environment = {
            "PATH": os.defpath,
            "OPENSEARCH_JAVA_HOME": str(prefix / "lib/jvm"),
            "OPENSEARCH_PATH_CONF": str(config),
            "OPENSEARCH_TMPDIR": scratch,
        }
        with serving(
            [home / "bin/opensearch"],
            probe=lambda: httpx.get(f"{url}/_cluster/health?wait_for_status=yellow", verify=False, trust_env=False),
            log=folder / "opensearch.log",
            env=environment,
            cwd=folder,
            **_unprivileged(folder),
        ):
            yield url


def _settings(folder: Path, port: int) -> dict[str, Any]:
    return {
        "discovery.type": "single-node",
        "network.host": LOOPBACK,
        "http.port": port,
        "transport.port": 0,
        "path.data": str(folder / "data"),
        "path.logs": str(folder / "logs"),
        "cluster.routing.allocation.disk.threshold_enabled": False,  # a nearly full disk would block writes
    }


def _jvm_options(folder: Path, heap: str) -> list[str]:
    return [
        f"-Xms{heap}",
        f"-Xmx{heap}",
        "-XX:+UseSerialGC",
        "-XX:TieredStopAtLevel=1",  # the optimising compiler costs a short-lived node more than it saves
        f"-Djava.io.tmpdir={folder}",
        "-javaagent:agent/opensearch-agent.jar",
    ]


def _unprivileged(folder: Path) -> dict[str, Any]:
    """OpenSearch must not run as root, so root hands the node and its folder to `nobody`."""
    if not is_root():
        return {}
    nobody = pwd.getpwnam("nobody")
    for path in (folder, *folder.rglob("*")):
        os.chown(path, nobody.pw_uid, nobody.pw_gid)
    return {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}


def _install(prefix: Path) -> None:
    micromamba, maven = tool("micromamba"), tool("mvn")
    channel = ("--override-channels", "--channel", "conda-forge")
    run(micromamba, "create", "--yes", "--quiet", "--prefix", prefix, *channel, f"opensearch={VERSION}")
    with tempfile.TemporaryDirectory() as scratch:
        run(maven, "-B", "dependency:copy", f"-Dartifact={KNN_PLUGIN}", f"-DoutputDirectory={scratch}", cwd=prefix)
        with zipfile.ZipFile(next(Path(scratch).glob("*.zip"))) as plugin:
            plugin.extractall(prefix / "libexec/opensearch/plugins/opensearch-knn")
