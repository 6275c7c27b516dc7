"""Each SDK, packed and installed outside the checkout, against a real server."""

import re
import shutil
import sys
from pathlib import Path

import pytest

from tests.sdk.installs import ROOT, TYPESCRIPT, compiled, install_python, run

pytestmark = pytest.mark.usefixtures("connected")

CHAT = """
from chat_bot import reply

echo = lambda prompt: prompt
reply("ada", "I am allergic to peanuts", echo)
reply("bob", "I am allergic to shellfish", echo)
asked = lambda user: reply(user, "What can I not eat?", echo)
assert "peanuts" in asked("ada") and "shellfish" not in asked("ada")
assert "forgotten 2 things" in reply("ada", "/forget", echo)
assert "peanuts" not in asked("ada") and "shellfish" in asked("bob")
"""


def blocks(page, language):
    found = re.findall(rf"^```{language}\n(.*?)^```", (ROOT / page).read_text(), re.MULTILINE | re.DOTALL)
    assert found
    return found


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    return install_python(tmp_path_factory.mktemp("python"))


def test_the_python_examples(python, tmp_path):
    examples = [each for each in blocks("docs/sdks.md", "python") if not re.search("langgraph|strands", each)]
    output = run(python, "-c", "\n".join([*blocks("sdk/python/README.md", "python"), *examples]), cwd=tmp_path)
    assert "Ada is allergic to peanuts" in output


def test_the_chat_bot_remembers_each_user_and_forgets_one(python, tmp_path):
    bot = Path(shutil.copy(ROOT / "examples" / "chat_bot.py", tmp_path)).read_text()
    assert len(bot.splitlines()) < 20
    assert bot in blocks("docs/sdks.md", "python")
    run(python, "-c", CHAT, cwd=tmp_path)


def test_the_typescript_client(node_project):
    tests = Path(shutil.copy(TYPESCRIPT / "test" / "client.test.ts", node_project))
    assert re.search(
        r"^# pass [1-9]", run("node", "--test-reporter=tap", compiled(tests), cwd=node_project), re.MULTILINE
    )


def test_the_typescript_examples(node_project):
    examples = blocks("docs/sdks.md", "ts")
    assert blocks("sdk/typescript/README.md", "ts") == examples[:1]
    (file := node_project / "examples.ts").write_text("\n".join(examples))
    assert "Ada is allergic to peanuts" in run("node", compiled(file), cwd=node_project)


def test_the_commands_on_the_receipts_page(served, api, tmp_path):
    settings = {"RECEIPT_ID": api.accept("A note")["receipt_id"], "COUNTERFOIL_DATA": str(served.data)}
    command = f'counterfoil() {{ PYTHONPATH="{ROOT}/shared" "{sys.executable}" -m counterfoil "$@"; }}'
    output = run("bash", "-ec", "\n".join([command, *blocks("docs/receipts.md", "sh")]), cwd=tmp_path, **settings)
    assert "The receipt holds." in output
    assert ": ok (" in output
