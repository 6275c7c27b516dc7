import asyncio

from testkit.receivers import Receiver, new_agent
from tests.support.mcp import over_http, share_a_fact


def test_two_agents_share_a_fact_through_the_official_client(api, owner):
    agent = new_agent(owner)
    agent_key = owner.new_key(api.namespace_id, agent_id=agent["id"])

    async def both(receiver):
        async with over_http(agent_key) as current, over_http(api, "legacy") as with_handshake:
            assert (current.protocol_version, with_handshake.protocol_version) == ("2026-07-28", "2025-11-25")
            return await share_a_fact(current, with_handshake, receiver.url)

    with Receiver() as receiver:
        assert asyncio.run(both(receiver))["agent_id"] == agent["id"]
