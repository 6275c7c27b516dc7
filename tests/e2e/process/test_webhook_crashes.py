"""No event is lost to a receiver that fails or a server that dies."""

import itertools

from testkit.client import eventually, ok
from testkit.receivers import SECRET_PATH, Receiver, deliveries, new_agent, replay, subscribe
from testkit.servers import ServerProcess

MEMORIES = 1000


def test_a_thousand_memories_arrive_or_stand_as_dead_letters_through_two_kills(tmp_path):
    calls = itertools.count()

    def fails_a_third(call):
        return 500 if next(calls) % 3 == 0 or call.data["excerpt"] == "Reading 7." else 200

    quick = {"webhook_retry_seconds": "0.2,0.5", "webhook_timeout_seconds": 2}
    with ServerProcess(tmp_path, **quick) as server, Receiver(fails_a_third) as receiver:
        access = server.new_workspace()
        api, owner = access.client(), access.owner()
        webhook = subscribe(api, new_agent(owner), receiver, {"source": "meter"})
        written = set()
        for start in range(0, MEMORIES, 100):
            batch = [{"content": f"Reading {number}.", "source": "meter"} for number in range(start, start + 100)]
            accepted = ok(api.post("/v1/memories/batch", json={"memories": batch}), 202)["data"]
            written |= {each["memory_id"] for each in accepted}
            if start in (300, 700):
                so_far = len(receiver.calls)
                eventually(lambda so_far=so_far: len(receiver.calls) > so_far + 20)
                server.kill()
                server.start()

        def settled():
            rows = [] if len(receiver.calls) < MEMORIES else deliveries(owner, webhook)
            return len(rows) == MEMORIES and all(row["status"] != "pending" for row in rows)

        eventually(settled)
        dead = deliveries(owner, webhook, status="dead")
        assert 0 < len(dead) < MEMORIES / 5
        assert {call.data["memory_id"] for call in receiver.taken} | {row["memory_id"] for row in dead} == written

        receiver.answer = lambda call: 200
        for row in dead:
            replay(owner, row)
        eventually(lambda: {call.data["memory_id"] for call in receiver.taken} == written)
        assert len({call.id for call in receiver.calls}) == MEMORIES
        assert all(call.verified(webhook["secret"]) for call in receiver.calls)
        assert "Dead letter" in server.output
        assert SECRET_PATH not in server.output
