"""The receiver that docs/reference/webhooks.md shows."""

import os
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import httpx
import psutil

from testkit.client import eventually
from testkit.processes import free_port
from testkit.receivers import deliveries, new_agent, subscribe

ROOT = Path(__file__).parents[4]
EXAMPLE = ROOT / "examples/webhook_receiver.py"


def test_the_example_receiver_takes_a_delivery_and_refuses_an_unsigned_call(server, api, owner):
    port = free_port()
    receiver = SimpleNamespace(url=f"http://127.0.0.1:{port}/")
    webhook = subscribe(api, new_agent(owner), receiver, {"source": "crm"})
    environment = os.environ | {"WEBHOOK_SECRET": webhook["secret"], "PORT": str(port)}
    with psutil.Popen([sys.executable, EXAMPLE], env=environment, stdout=subprocess.PIPE, text=True) as process:
        try:
            eventually(process.net_connections)
            assert httpx.post(receiver.url, json={"type": "forged"}).status_code == 401
            api.accept("Ada ordered a pump.", source="crm")
            server.drain()
        finally:
            process.kill()
        (printed,) = process.stdout.readlines()
    assert printed.startswith("memory.admitted")
    assert "Ada ordered a pump." in printed
    assert deliveries(owner, webhook)[0]["status"] == "delivered"


def test_the_docs_show_the_receiver_as_it_is():
    assert EXAMPLE.read_text() in (ROOT / "docs/reference/webhooks.md").read_text()
