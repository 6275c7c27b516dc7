"""Webhooks made over MCP, and repeats under an `Idempotency-Key`."""

import asyncio

from testkit.client import ok
from testkit.receivers import deliveries, subscribe
from tests.support.mcp import approved, over_http, use


def test_a_new_host_needs_a_person(api, owner, agent, receiver):
    subscribe(api, agent, receiver, {"q": "a key allows no host"})
    hook = {"webhook_url": f"{receiver.url}?token=hidden", "pattern": {"q": "staging"}}

    async def run():
        async with over_http(api) as client, over_http(owner.new_key()) as other:
            assert (await client.call_tool("subscribe", hook)).is_error
            (asked,) = ok(owner.get("/v1/approvals"))["data"]
            shown = owner.get(f"/v1/approvals/{asked['id']}")
            assert (ok(shown)["subject"]["host"], "hidden" in shown.text) == ("127.0.0.1", False)
            first = await approved(client, owner, "subscribe", **hook)
            second = await use(other, "subscribe", **hook)
            assert [each["id"] for each in (await use(other, "list_subscriptions"))["subscriptions"]] == [second["id"]]
            assert (await other.call_tool("unsubscribe", {"subscription_id": first["id"]})).is_error
            await use(client, "unsubscribe", subscription_id=first["id"])
            assert (await other.call_tool("subscribe", hook)).content[0].text.startswith("approval_required")

    asyncio.run(run())


def test_an_unscoped_connection_hears_of_no_scope(server, api, owner, receiver):
    async def run():
        async with over_http(api, query="?unscoped=true") as client:
            return await approved(client, owner, "subscribe", webhook_url=receiver.url, pattern={"q": "gate"})

    hook = asyncio.run(run())
    api.remember("The gate code is 4", scope="shop")
    shared = api.remember("The gate opens at six")
    server.drain()
    assert [each["memory_id"] for each in deliveries(owner, hook)] == [shared]


def test_every_writing_tool_acts_once_under_one_key(api, owner, agent, receiver):
    subscribe(owner, agent, receiver, {"q": "a person allows the host"})

    def twice(tool, **arguments):
        message = {"jsonrpc": "2.0", "method": "tools/call", "params": {"name": tool, "arguments": arguments}}
        first, again = (
            ok(api.post("/mcp", json=message | {"id": n}, headers={"idempotency-key": tool}))["result"] for n in (1, 2)
        )
        assert (first["isError"], first) == (False, again)
        return first["structuredContent"]

    hook = twice("subscribe", webhook_url=receiver.url, pattern={"q": "kiln"})
    assert len(ok(owner.get("/v1/webhooks"))["data"]) == 2
    twice("unsubscribe", subscription_id=hook["id"])
    memory_id = twice("remember", content="The kiln is hot", dedupe=False)["id"]
    twice("update", memory_id=memory_id, content="The kiln is warm", version=1)
    twice("edit", memory_id=memory_id, old_text="warm", new_text="warm enough")
    assert api.memory(memory_id)["content"] == "The kiln is warm enough"
    twice("forget", memory_id=memory_id)
