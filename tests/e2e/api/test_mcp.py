"""The tools, through the official MCP client."""

import asyncio
import functools

from testkit.client import ok, refused
from testkit.receivers import new_agent
from tests.support.mcp import approved, over_http, share_a_fact, use

HANDBOOK = "\n\n".join(f"Section {n}. " + f"Crate {n} is stacked on shelf {n * 7} by the door. " * 9 for n in range(12))
HANDBOOK = HANDBOOK.replace("Section 6. ", "Section 6. The ferry leaves on Tuesdays. ") + "The end."


def asynchronous(test):
    @functools.wraps(test)
    def run(**fixtures):
        asyncio.run(test(**fixtures))

    return run


async def error_of(client, tool, **arguments):
    result = await client.call_tool(tool, arguments)
    assert result.is_error, result.content
    return result.content[0].text


@asynchronous
async def test_two_agents_share_a_fact(api, owner):
    agent = new_agent(owner)
    agent_key = owner.new_key(api.namespace_id, agent_id=agent["id"])
    async with over_http(agent_key) as current, over_http(api, "legacy") as with_handshake:
        assert (current.protocol_version, with_handshake.protocol_version) == ("2026-07-28", "2025-11-25")
        assert (await share_a_fact(current, with_handshake))["agent_id"] == agent["id"]


@asynchronous
async def test_a_long_memory_is_corrected_without_being_cut(api):
    memory_id = api.add(HANDBOOK)
    async with over_http(api) as client:
        found = await use(client, "recall", query="when does the ferry leave")
        (hit,) = found["results"]
        assert (hit["truncated"], hit["characters"], "get_memory" in found["note"]) == (True, len(HANDBOOK), True)
        (listed,) = (await use(client, "list_memories"))["memories"]
        for part in (hit["content"].replace("Tuesdays", "Fridays"), listed["content"], HANDBOOK[:-20]):
            assert (await error_of(client, "update", memory_id=memory_id, content=part)).startswith("would_cut_memory")

        change = {"memory_id": memory_id, "old_text": "on Tuesdays", "new_text": "on Fridays", "version": 1}
        assert (await use(client, "edit", **change))["version"] == 2
        assert (await error_of(client, "edit", **change)).startswith("version_conflict")
        assert (await error_of(client, "edit", **change | {"version": 2})).startswith("text_not_found")
        assert "text_not_unique" in await error_of(client, "edit", memory_id=memory_id, old_text="Crate", new_text="")
        await use(client, "edit", memory_id=memory_id, old_text="The end.", new_text="")
        whole = (await use(client, "get_memory", memory_id=memory_id))["content"]
        assert whole == HANDBOOK.replace("Tuesdays", "Fridays").removesuffix("The end.")
        start = await use(client, "get_memory", memory_id=memory_id, max_characters=1000)
        rest = await use(client, "get_memory", memory_id=memory_id, offset=start["next_offset"])
        assert (start["content"] + rest["content"], rest["next_offset"]) == (whole, None)

        await use(client, "update", memory_id=memory_id, content=whole.replace("Fridays", "Mondays"))
        await use(client, "update", memory_id=memory_id, content="Closed.", discard_old_text=True)
    assert api.memory(memory_id)["content"] == "Closed."


@asynchronous
async def test_the_list_comes_in_pages(api):
    ids = api.add_all(["Kiln one", "Kiln two", "Soup"])
    async with over_http(api) as client:
        first = await use(client, "list_memories", q="kiln", limit=1)
        second = await use(client, "list_memories", q="kiln", limit=1, cursor=first["next_cursor"])
    assert [row["id"] for row in first["memories"] + second["memories"]] == [ids[1], ids[0]]
    assert (first["total"], second["next_cursor"]) == (2, None)


@asynchronous
async def test_arguments_may_come_as_strings(api):
    other = api.add("The lamp is red", scope="other")
    async with over_http(api, query="?scope=42") as client:
        stored = await use(
            client,
            "remember",
            content="The lamp is green",
            metadata='{"team": "billing", "n": "3", "e": ""}',
            importance="0.9",
            dedupe="False",
            occurred_at=1709632800,
            path="",
            scope="",
            user_id="",
        )
        memory = api.memory(stored["id"])
        assert (memory["metadata"], memory["importance"]) == ({"team": "billing", "n": "3", "e": ""}, 0.9)
        assert (memory["scope"], memory["occurred_at"]) == ("42", "2024-03-05T10:00:00Z")
        await use(client, "update", id=stored["id"], version="1", clear='["path"]', content="")
        unused = dict.fromkeys(["path", "since", "until", "namespace", "scope"], "")
        for arguments in (
            {"limit": "1"},
            {"k": 3.0},
            unused,
            {"scope": 42},
            {"until": "2024-03-05"},
            {"filters": '{"scope": ""}'},
        ):
            assert [row["id"] for row in (await use(client, "recall", query="lamp", **arguments))["results"]] == [
                stored["id"]
            ]
        assert (await use(client, "get_context", query="lamp", max_tokens="300"))["memory_ids"] == [stored["id"]]
        assert (await error_of(client, "get_memory", memory_id=other, scope="")).startswith("not_found")
        assert "limit" in await error_of(client, "recall", query="lamp", limit=1.5)


@asynchronous
async def test_erasing_needs_an_approval_or_the_erase_scope(api, owner):
    first, second, third = api.add_all(["One", "Two", "Three"])
    async with over_http(api) as client:
        assert "approval_required" in await error_of(client, "forget", memory_id=third, mode="hard_delete")
        (asked,) = ok(api.get("/v1/approvals"))["data"]
        ok(owner.post(f"/v1/approvals/{asked['id']}/approve"))
        misused = await error_of(client, "forget", memory_id=first, mode="hard_delete", approval_id=asked["id"])
        assert misused.startswith("approval_mismatch")
        assert len(api.listed()) == 3
        await approved(client, owner, "forget", memory_id=first, mode="hard_delete")
        await approved(client, owner, "forget", memory_id=second, mode="redact")
    async with over_http(owner.new_key(api.namespace_id, scopes=["memory.erase"])) as trusted:
        await use(trusted, "forget", memory_id=third, mode="hard_delete")
    assert api.listed() == []
    refused(api.post(f"/v1/memories/{first}/restore"), 404)


@asynchronous
async def test_a_key_of_two_namespaces_is_told_their_names(owner, new_namespace):
    made = [new_namespace(), new_namespace()]
    key, names = owner.new_key(*(each["id"] for each in made)), sorted(each["name"] for each in made)
    async with over_http(key) as client:
        assert ", ".join(names) in await error_of(client, "remember", content="Where to?")
    error = refused(key.post("/v1/memories", json={"content": "Where to?"}), 403, "namespace_out_of_scope")
    assert error["details"]["namespaces"] == names
