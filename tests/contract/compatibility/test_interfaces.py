"""Nothing that the last release offered is gone or changed. `make baseline` records a release."""

import copy
import json
import os
from pathlib import Path

import pytest
import typer
import yaml

from counterfoil.entrypoints.cli.main import app
from tests.contract.compatibility import schemas, signatures
from tests.contract.compatibility.breaks import breaks_between
from tests.support.installs import ROOT, run, typescript_sdk

HERE = Path(__file__).parent


@pytest.fixture(scope="module")
def description():
    return yaml.load((ROOT / "openapi.yaml").read_text(encoding="utf-8"), yaml.CSafeLoader)


@pytest.fixture(scope="module")
def declared(tmp_path_factory):
    """Reads the installed TypeScript SDK, or else another folder of declarations."""
    modules = typescript_sdk(tmp_path_factory) / "node_modules"
    compiler = modules.parent / "source/node_modules/typescript"

    def read(folder=modules / "counterfoil-client/dist"):
        return json.loads(run("node", HERE / "typescript.mjs", compiler, folder / "index.d.ts", cwd=HERE))

    return read


def check(name, interface):
    file = HERE / "baseline" / f"{name}.json"
    if os.environ.get("RECORD_BASELINE"):
        lines = (f"{json.dumps(thing)}: {json.dumps(interface[thing])}" for thing in sorted(interface))
        file.write_text("{\n" + ",\n".join(lines) + "\n}\n")
    breaks = list(breaks_between(json.loads(file.read_text()), interface))
    assert not breaks, "\n".join(["If these are meant, run `make baseline`:", *breaks])


def test_the_http_api(description):
    check("http", schemas.http_api(description))


def test_the_settings():
    check("settings", schemas.settings())


def test_the_commands():
    check("commands", signatures.commands(typer.main.get_command(app)))


def test_the_python_sdk():
    check("python", signatures.python_sdk())


def test_the_typescript_sdk(declared):
    check("typescript", declared())


def sent(api):
    return api["components"]["schemas"]["MemoryIn"]


def answered(api):
    return api["components"]["schemas"]["MemoryAccepted"]


def require_a_new_field(api):
    sent(api)["properties"]["colour"] = {"type": "string"}
    sent(api)["required"].append("colour")


@pytest.mark.parametrize(
    ("change", "is_break"),
    [
        (lambda api: api["paths"].pop("/v1/remember"), True),
        (lambda api: api["paths"]["/v1/memories"]["get"]["parameters"].pop(0), True),
        (lambda api: api["paths"]["/v1/memories"]["get"]["security"].pop(0), True),
        (lambda api: api["paths"]["/v1/memories"]["get"].update(operationId="renamed_handler"), True),
        (require_a_new_field, True),
        (lambda api: sent(api)["required"].append("scope"), True),
        (lambda api: sent(api)["properties"]["content"].update(maxLength=5), True),
        (lambda api: sent(api)["properties"]["content"].update(enum=["yes"]), True),
        (lambda api: answered(api)["properties"].pop("job_id"), True),
        (lambda api: answered(api)["required"].remove("memory_id"), True),
        (lambda api: answered(api)["properties"].update(memory_id={"type": "integer"}), True),
        (lambda api: api["paths"].update({"/v1/more": api["paths"]["/v1/memories/{memory_id}"]}), False),
        (lambda api: sent(api)["properties"].update(colour={"type": "string"}), False),
        (lambda api: sent(api)["required"].clear(), False),
        (lambda api: answered(api)["properties"].update(colour={"type": "string"}), False),
    ],
)
def test_a_change_to_the_api_is_judged(description, change, is_break):
    change(changed := copy.deepcopy(description))
    assert any(breaks_between(schemas.http_api(description), schemas.http_api(changed))) == is_break


def as_a_command(function):
    (tool := typer.Typer()).command()(function)
    return signatures.commands(typer.main.get_command(tool))


@pytest.mark.parametrize("read", [as_a_command, lambda function: signatures.described("find", function)])
def test_a_change_to_a_signature_is_judged(read):
    def first(query: str, *, limit: int = 8): ...
    def grown(query: str, *, why: bool = False, limit: int = 8): ...
    def renamed(query: str, *, count: int = 8): ...
    def retyped(query: int, *, limit: int = 8): ...
    def demanding(query: str, scope: str, *, limit: int = 8): ...

    verdicts = [any(breaks_between(read(first), read(each))) for each in (grown, renamed, retyped, demanding)]
    assert verdicts == [False, True, True, True]


def test_a_change_to_typescript_is_judged(declared, tmp_path):
    def read(members):
        (tmp_path / "index.d.ts").write_text(f"export declare class Client {{ {members} }}")
        return declared(tmp_path)

    first = read("a(id: string): Promise<string>; b(id: string, o?: { k?: number }): void; c(): void; d(): void")
    second = read("a(id: string): Promise<number>; b(id: string, o?: {}): void; c(id: string): void; e(): void")
    broken = {each.split()[0].rstrip(":") for each in breaks_between(first, second)}
    assert broken == {"Client.a", "Client.b", "Client.c", "Client.d"}
