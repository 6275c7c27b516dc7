"""The package does the main job away from the checkout, with only the dependencies that it declares."""

import subprocess
from pathlib import Path

import pytest

from testkit.servers import ServerProcess
from tests.support.tools import require_tools

ROOT = Path(__file__).parents[3]


def from_a_wheel(folder):
    subprocess.run(["uv", "build", "--quiet", "--out-dir", folder, ROOT], check=True)
    return next(folder.glob("*.whl"))


def from_git(folder):
    return f"git+{ROOT.as_uri()}"


@pytest.mark.timeout(900)
@pytest.mark.parametrize("source", [from_a_wheel, from_git])
def test_an_install_does_the_main_job(source, tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    monkeypatch.chdir(tmp_path)
    require_tools("uv")
    subprocess.run(["uv", "venv", "--quiet", "env"], check=True)
    pins = ROOT / "requirements" / "server.txt"
    subprocess.run(["uv", "pip", "install", "--quiet", "--python", "env", "-c", pins, source(tmp_path)], check=True)
    with ServerProcess(tmp_path, command=[tmp_path / "env" / "bin" / "counterfoil"]) as server:
        api = server.new_workspace().client()
        tyres, _ = api.add_all(["Tyres need air", "Soup wants salt"])
        assert api.found("inflate the wheels", k=1) == [tyres]
        assert api.get("/openapi.yaml").status_code == 200
        assert "<script" in api.get("/console/").text
        for built in (ROOT / "shared/counterfoil/console_files").iterdir():
            assert api.get(f"/console/{built.name}").content == built.read_bytes()
