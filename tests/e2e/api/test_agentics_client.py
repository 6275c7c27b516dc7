import pytest
from agentics_you import AgenticsClient
from agentics_you.memory import NotFoundError


def test_the_published_client_does_the_main_job(api):
    client = AgenticsClient(api.key, base_url=api.url, agent="travel")
    added = client.memories.add("Prefers aisle seats", metadata={"team": "travel"}, wait=True)
    memory_id = added["memory_id"]
    assert client.memories.add("Prefers aisle seats", wait=True)["duplicate"]
    assert client.memories.search("seat preference", agent_id="travel")["hits"][0]["memory_id"] == memory_id
    assert [row["id"] for row in client.memories.list(q="aisle", namespace_id=[api.namespace_id])["data"]] == [
        memory_id
    ]
    assert client.memories.export()["data"][0]["content"] == "Prefers aisle seats"
    assert client.ingest.list(stage=["done"])["data"][0]["job_id"] == added["job_id"]
    assert client.namespaces.list()["data"] == [client.namespaces.get(api.namespace_id)]
    assert client.memories.delete(memory_id)["deleted"]
    with pytest.raises(NotFoundError):
        client.memories.get(memory_id)
