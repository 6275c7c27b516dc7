"""The stdio bridge's relay, in this process, before a real server."""

import io
import json
import threading
from dataclasses import dataclass, field

from counterfoil.entrypoints.cli.bridge.relay import Relay
from counterfoil.entrypoints.cli.bridge.servers import RemoteServer
from counterfoil.entrypoints.mcp.wire import CURRENT_VERSION, META_PREFIX
from testkit.client import ok


@dataclass
class HeldServer(RemoteServer):
    """No request is sent until every line has been read."""

    all_read: threading.Event = field(default_factory=threading.Event)

    def url(self):
        self.all_read.wait()
        return self.address


def relayed(url, key, *values):
    server, output = HeldServer(url, key), io.BytesIO()

    def lines():
        yield from (json.dumps(value).encode() for value in values)
        server.all_read.set()

    Relay(server, {}, None, output).run(lines())
    return [json.loads(line) for line in output.getvalue().splitlines()]


def message(method, params=None, **request_id):
    return {"jsonrpc": "2.0", "method": method, "params": params or {}, **request_id}


def test_a_batch_gets_one_line_with_a_reply_to_each_request(api):
    batch = [message("ping", id=1), message("notifications/initialized"), message("ping", id=2)]
    for key, outcome in ((api.key, "result"), ("ak_wrong", "error")):
        (replies,) = relayed(api.url, key, batch, [message("notifications/initialized")])
        assert [reply["id"] for reply in replies if outcome in reply] == [1, 2]


def test_nothing_answers_a_cancelled_request_or_a_notification(api):
    cancel, malformed = message("notifications/cancelled", {"requestId": 1}), message("notifications/x", "text")
    replies = relayed(api.url, api.key, message("ping", id=1), message("ping", id=2), cancel, malformed)
    assert [reply["id"] for reply in replies] == [2]


def test_each_request_without_a_handshake_names_its_own_client(api, owner):
    def asked_by(name):
        meta = {
            "protocolVersion": CURRENT_VERSION,
            "clientCapabilities": {},
            "clientInfo": {"name": name, "version": "1"},
        }
        return message("tools/list", {"_meta": {META_PREFIX + key: value for key, value in meta.items()}}, id=name)

    relayed(api.url, api.key, asked_by("editor"), asked_by("terminal"))
    assert {agent["name"] for agent in ok(owner.get("/v1/agents"))["data"]} == {"editor", "terminal"}
