import uuid

import pytest

from testkit.client import ok, refused


@pytest.fixture
def name():
    return f"agent-{uuid.uuid4().hex[:12]}"


def new_agent(owner, name):
    return ok(owner.post("/v1/agents", json={"name": name}), 201)


def agent_of_write(api, reference, header="x-agentics-agent"):
    accepted = api.accept(f"note {uuid.uuid4()}", headers={header: reference})
    return api.memory(accepted["memory_id"])["provenance"]["agent_id"]


def agents_named(owner, name):
    return [row for row in owner.every_row("/v1/agents", limit=20) if row["name"] == name]


def test_an_id_a_token_and_a_name_all_mean_the_same_agent(owner, api, name):
    agent = new_agent(owner, name)

    assert agent["token"].startswith("agt_")
    assert {agent_of_write(api, agent[way]) for way in ("id", "token", "name")} == {agent["id"]}
    assert agent_of_write(api, agent["token"], "x-memory-os-agent-id") == agent["id"]
    assert agent["token"] not in str(list(owner.every_row("/v1/agents")))


def test_creating_an_agent_that_a_header_registered_gives_it_a_token_once(owner, api, name):
    registered = agent_of_write(api, name)
    assert [row["has_token"] for row in agents_named(owner, name)] == [False]

    assert new_agent(owner, name)["id"] == registered
    assert [row["has_token"] for row in agents_named(owner, name)] == [True]
    refused(owner.post("/v1/agents", json={"name": name}), 409, "agent_name_taken")


def test_deleting_an_agent_ends_its_token_and_keys_even_if_the_name_returns(owner, api, name):
    agent = new_agent(owner, name)
    key = owner.new_key(agent_id=agent["id"])
    assert key.key.startswith("agk_mcp_")

    assert ok(owner.delete(f"/v1/agents/{agent['id']}"))["receipt_id"]
    assert not agents_named(owner, name)
    refused(owner.delete(f"/v1/agents/{agent['id']}"), 404, "agent_not_found")
    refused(owner.post("/v1/keys", json={"name": "late", "agent_id": agent["id"]}), 404, "agent_not_found")

    new_agent(owner, name)
    refused(api.get("/v1/memories", headers={"x-agentics-agent": agent["token"]}), 403, "unknown_agent")
    assert key.id not in [row["id"] for row in owner.every_row("/v1/keys")]
