"""The official MCP client, and a walk through every tool with it."""

from contextlib import asynccontextmanager

import httpx2
from mcp import Client
from mcp.client.streamable_http import streamable_http_client

TOOLS = {"remember", "recall", "get_context", "update", "forget", "subscribe", "unsubscribe", "list_subscriptions"}


@asynccontextmanager
async def over_http(api, mode="auto", query=""):
    headers = {"authorization": f"Bearer {api.key}"}
    async with (
        httpx2.AsyncClient(headers=headers, timeout=60) as http,
        Client(streamable_http_client(f"{api.url}/mcp{query}", http_client=http), mode=mode) as client,
    ):
        yield client


async def use(client, tool, **arguments):
    """The client itself checks the result against the tool's output schema."""
    result = await client.call_tool(tool, arguments)
    assert not result.is_error, result.content
    return result.structured_content


async def share_a_fact(one, other, webhook_url):
    """Returns the fact as the other agent first recalled it."""
    for client in (one, other):
        assert {tool.name for tool in (await client.list_tools()).tools} == TOOLS
    hook = await use(other, "subscribe", webhook_url=webhook_url, pattern={"q": "staging"})
    assert [each["id"] for each in (await use(other, "list_subscriptions"))["subscriptions"]] == [hook["id"]]
    assert (await use(one, "list_subscriptions"))["subscriptions"] == []

    memory_id = (await use(one, "remember", content="Staging deploys go out on Tuesdays"))["id"]
    (fact,) = (await use(other, "recall", query="when do we deploy to staging"))["results"]
    assert (fact["id"], fact["content"]) == (memory_id, "Staging deploys go out on Tuesdays")
    await use(
        other, "update", memory_id=memory_id, content="Staging deploys go out on Fridays", version=fact["version"]
    )
    assert "Fridays" in (await use(one, "get_context", query="staging deploys"))["context_text"]
    await use(one, "forget", memory_id=memory_id, reason="We deploy daily now")
    assert (await use(other, "recall", query="staging"))["results"] == []

    assert (await one.call_tool("unsubscribe", {"subscription_id": hook["id"]})).is_error
    assert (await use(other, "unsubscribe", subscription_id=hook["id"]))["deleted"]
    return fact
