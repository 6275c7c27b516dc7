"""Installs mem0 apart from us, since it needs an older `tokenizers`, and gives it orders."""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Literal

from counterfoil.adapters.models.model_files import find_model
from counterfoil.adapters.models.onnx_models import DEFAULT_MODEL
from counterfoil.domain.ids import digest
from testkit.tools import installed, run, tool

_PINS = Path(__file__).parents[2] / "requirements" / "mem0.txt"
_QUIET = {
    "MEM0_TELEMETRY": "False",
    "PYTHONWARNINGS": "ignore",
    "ORT_DISABLE_TELEMETRY": "1",
    "HF_HUB_OFFLINE": "1",
    "OPENAI_API_KEY": "unused",
    "OPENAI_BASE_URL": "http://127.0.0.1:9/v1",
}


class Mem0:
    """Its times are taken inside its own process, around the library's call."""

    def __init__(self, process: "subprocess.Popen[str]") -> None:
        self._process = process
        self.seconds_adding = 0.0

    def add(self, texts: Sequence[str]) -> list[str]:
        ids = []
        for at in range(0, len(texts), 100):
            some, seconds = self._order("add", texts[at : at + 100])
            ids += some
            self.seconds_adding += seconds
        return ids

    def found(self, query: str) -> list[str]:
        return self._order("search", query)[0]

    def search_ms(self, query: str) -> float:
        return 1000 * self._order("search", query)[1]

    def _order(self, *order: object) -> Any:
        print(json.dumps(order), file=self._process.stdin, flush=True)
        return json.loads(self._process.stdout.readline())


@contextmanager
def fresh_mem0(mode: Literal["vectors", "hybrid"]) -> Iterator[Mem0]:
    home = installed(f"mem0-{digest(_PINS.read_text())[:8]}", _install)
    with tempfile.TemporaryDirectory() as folder:
        environment = os.environ | _QUIET | {"MEM0_DIR": folder, "PYTHONPATH": str(home / "spacy")}
        script = Path(__file__).with_name("mem0_process.py")
        command = [home / "venv/bin/python", "-P", script, mode, folder, *find_model(DEFAULT_MODEL)]
        with subprocess.Popen(
            command, env=environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        ) as process:
            yield Mem0(process)


def _install(home: Path) -> None:
    run(tool("uv"), "venv", "--python", sys.executable, home / "venv")
    run(tool("uv"), "pip", "install", "--python", home / "venv/bin/python", "--compile-bytecode", "-r", _PINS)
    # mem0 would otherwise fetch spaCy's model from GitHub as it runs.
    channel = ("--override-channels", "--channel", "conda-forge")
    model = "spacy-model-en_core_web_sm=3.8.0"
    run(tool("micromamba"), "create", "--yes", "--no-deps", "--prefix", home / "spacy", *channel, model)
