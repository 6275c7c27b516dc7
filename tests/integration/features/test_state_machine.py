"""Random lives of memories, through every API and with the workers held back at random, against a simple model."""

import uuid
from dataclasses import dataclass, field

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule, run_state_machine_as_test

from counterfoil.features.ingest.pipeline import IngestBatch
from testkit.client import ok
from testkit.servers import new_word
from tests.support.audits import assert_audit_passes

SCOPES = ("ada", "bo")
PRESENT = ("active", "superseded")

picks = st.integers(0, 11)
scopes = st.sampled_from(SCOPES)
keys = st.sampled_from([None, "home", "job"])
doors = st.sampled_from(["a", "b", "mcp"])


@dataclass(eq=False)
class Memory:
    id: str
    namespace_id: str
    scope: str
    key: str | None
    content: str
    searchable: bool
    """False while only its job can make it so."""
    lifecycle: str = "active"
    before_deletion: str = "active"
    versions: list = field(default_factory=list)
    """Each is the step that made it, its content, its lifecycle and its scope."""

    @property
    def url(self):
        return f"/v1/memories/{self.id}"


class Lives(RuleBasedStateMachine):
    def __init__(self, server, owner, erased_words):
        super().__init__()
        self.server, self.owner, self.erased_words = server, owner, erased_words
        self.namespace_ids = [owner.new_namespace(uuid.uuid4().hex)["id"] for _ in range(3)]
        self.api = owner.new_key(*self.namespace_ids, scopes=["memory.erase"])
        self.memories, self.moments, self.late_job = [], [], None

    def tool(self, name, **arguments):
        call = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": name, "arguments": arguments}}
        return ok(self.api.post("/mcp", json=call))["result"].get("structuredContent")

    def having(self, *lifecycles):
        return [memory for memory in self.memories if memory.lifecycle in lifecycles]

    def change(self, memory, **values):
        vars(memory).update(values)
        memory.versions.append((len(self.moments), memory.content, memory.lifecycle, memory.scope))

    def holder(self, namespace_id, scope, key):
        place = (namespace_id, scope, key)
        return next((m for m in self.having("active") if key and (m.namespace_id, m.scope, m.key) == place), None)

    def take_key(self, memory, scope, key):
        if (holder := self.holder(memory.namespace_id, scope, key)) not in (None, memory):
            self.change(holder, lifecycle="superseded")

    def note_erased(self, memory, count=None):
        erased = memory.versions[:count]
        self.erased_words.update(content for _, content, *_ in erased if content != "[redacted]")
        del memory.versions[:count]

    @rule(door=doors, pick=picks, scope=scopes, key=keys)
    def add(self, door, pick, scope, key):
        namespace_id = self.namespace_ids[pick % 2 % len(self.namespace_ids)]
        body = {"content": new_word(), "namespace": namespace_id, "scope": scope, "semantic_key": key}
        if door == "a":
            answer = ok(self.api.post("/v1/memories", json=body), 202)
        elif door == "b":
            answer = ok(self.api.post("/v1/remember", json=body), 201)
        else:
            answer = self.tool("remember", **body)
        memory = Memory(answer["memory_id"], namespace_id, scope, key, body["content"], searchable=door != "a")
        self.take_key(memory, scope, key)
        self.memories.append(memory)
        self.change(memory)

    @precondition(lambda self: self.having("active"))
    @rule(pick=picks)
    def add_again(self, pick):
        memory = one_of(self.having("active"), pick)
        body = {"content": memory.content, "namespace": memory.namespace_id, "scope": memory.scope}
        answer = ok(self.api.post("/v1/memories", json=body | {"semantic_key": memory.key}))
        assert answer["memory_id"] == memory.id
        if answer["version"] > len(memory.versions):
            self.memories.append(self.memories.pop(self.memories.index(memory)))
            self.change(memory)

    @precondition(lambda self: self.memories)
    @rule(door=doors, pick=picks, scope=scopes, key=keys)
    def update(self, door, pick, scope, key):
        memory, content = one_of(self.memories, pick), new_word()
        if door == "mcp":
            scope = memory.scope
            went_ahead = bool(self.tool("update", memory_id=memory.id, content=content, semantic_key=key))
        else:
            response = self.api.patch(memory.url, json={"content": content, "scope": scope, "semantic_key": key})
            went_ahead = {200: True, 404: False}[response.status_code]
        assert went_ahead == (memory.lifecycle in PRESENT)
        if not went_ahead:
            return
        if memory.lifecycle == "active":
            self.take_key(memory, scope, key or memory.key)
        self.change(memory, content=content, scope=scope, key=key or memory.key, searchable=True)

    @precondition(lambda self: self.having(*PRESENT))
    @rule(door=doors, pick=picks)
    def forget(self, door, pick):
        memory = one_of(self.having(*PRESENT), pick)
        self.send_forget(door, memory, "soft_delete")
        self.change(memory, before_deletion=memory.lifecycle, lifecycle="deleted")

    @precondition(lambda self: self.having("deleted"))
    @rule(pick=picks)
    def restore(self, pick):
        memory = one_of(self.having("deleted"), pick)
        ok(self.api.post(f"{memory.url}/restore"))
        if memory.before_deletion == "active":
            self.take_key(memory, memory.scope, memory.key)
        self.change(memory, lifecycle=memory.before_deletion, searchable=True)

    @precondition(lambda self: len(self.having(*PRESENT, "deleted")) > 1)
    @rule(door=doors, pick=picks, mode=st.sampled_from(["hard_delete", "redact"]))
    def erase(self, door, pick, mode):
        memory = one_of(self.having(*PRESENT, "deleted", "redacted"), pick)
        self.send_forget(door, memory, mode)
        self.note_erased(memory)
        if mode == "redact":
            self.change(memory, lifecycle="redacted", content="[redacted]")
        else:
            memory.lifecycle = "gone"

    def send_forget(self, door, memory, mode):
        if door == "a":
            ok(self.api.delete(memory.url, params={"mode": mode}))
        elif door == "b":
            ok(self.api.post(f"{memory.url}/forget", json={"mode": mode}))
        else:
            assert self.tool("forget", memory_id=memory.id, mode=mode)["deleted"]

    @precondition(lambda self: len(self.having(*PRESENT)) > 2)
    @rule(scope=scopes)
    def erase_scope(self, scope):
        begun = ok(self.api.post("/v1/erasures", json={"scope": scope}), 202)
        self.server.drain("erasure")
        taken = [memory for memory in self.memories if memory.scope == scope and memory.lifecycle != "gone"]
        assert ok(self.api.get(f"/v1/erasures/{begun['id']}"))["erased"] == len(taken)
        for memory in taken:
            self.note_erased(memory)
            memory.lifecycle = "gone"
        for memory in self.memories:
            if in_scope := [number for number, version in enumerate(memory.versions, 1) if version[3] == scope]:
                self.note_erased(memory, in_scope[-1])
                self.change(memory)

    @precondition(lambda self: len(self.namespace_ids) > 1 and len(self.memories) > 1)
    @rule()
    def move(self):
        source, target = self.namespace_ids.pop(0), self.namespace_ids[0]
        assert ok(self.owner.delete(f"/v1/namespaces/{source}", params={"move_to": target}))["deleted"]
        for memory in [each for each in self.memories if each.namespace_id == source and each.lifecycle != "gone"]:
            rival = self.holder(target, memory.scope, memory.key) if memory.lifecycle == "active" else None
            if rival and self.memories.index(rival) > self.memories.index(memory):
                memory.lifecycle = "superseded"
            elif rival:
                self.change(rival, lifecycle="superseded")
            self.change(memory, namespace_id=target)

    @rule(kinds=st.lists(st.sampled_from(["ingest", "archive", "purge"]), min_size=1, max_size=2, unique=True))
    def work(self, kinds):
        self.server.drain(*kinds)
        if "ingest" in kinds:
            for memory in self.memories:
                memory.searchable = True

    @rule()
    def work_late(self):
        """A job reads its memories now, and writes to the index only at the next such step."""
        if self.late_job is None:
            self.late_job = job = IngestBatch(
                self.server.backend, self.server.backend.store.outbox.due("ingest", self.server.now(), 5)
            )
            job.extract()
            job.chunk()
            job.embed_some()
        else:
            self.finish_late_job()

    def finish_late_job(self):
        job, self.late_job = self.late_job, None
        if job:
            job.index()
            job.confirm()

    @precondition(lambda self: self.memories)
    @rule(door=doors, scope=scopes, steps_back=st.integers(0, 8))
    def search(self, door, scope, steps_back):
        step = max(len(self.moments) - 1 - steps_back, 0)
        as_of = {"as_of": self.moments[step]} if steps_back else {}
        if door == "a":
            hits = self.api.search("anything", scope=scope, k=50, **as_of)["hits"]
        else:
            asking = {"query": "anything", "scope": scope, "limit": 50, **as_of}
            answer = ok(self.api.get("/v1/recall", params=asking)) if door == "b" else self.tool("recall", **asking)
            hits = [{"memory_id": each["id"], **each} for each in answer["results"]]
        then = {m: [v[1:] for v in m.versions if v[0] <= step][-1:] for m in self.having(*PRESENT) if m.scope == scope}
        true = {(m.id, was[0][0]) for m, was in then.items() if was and was[0][1:] == ("active", scope)}
        assert {(hit["memory_id"], hit["content"]) for hit in hits} <= true
        for memory_id, content in true:
            if next(memory.searchable for memory in then if memory.id == memory_id):
                assert self.api.found(content, scope=scope, k=1, **as_of) == [memory_id]

    @invariant()
    def the_reads_agree_with_the_model(self):
        self.moments.append(self.server.now().isoformat())
        active = {memory.id: (memory.content, memory.namespace_id, memory.scope) for memory in self.having("active")}
        assert {row["id"]: (row["content"], row["namespace_id"], row["scope"]) for row in self.api.exported()} == active
        listed = ok(self.api.get("/v1/memories", params={"offset": 0}))
        certain = {memory.id for memory in self.having("active") if memory.searchable}
        assert certain <= {row["id"] for row in listed["memories"]} <= active.keys()

    def teardown(self):
        self.finish_late_job()
        self.server.drain()
        total = ok(self.api.get("/v1/memories", params={"offset": 0}))["total"]
        assert total == self.api.memory_count() == len(self.having("active"))
        for memory in self.memories:
            rows = self.api.get(f"{memory.url}/history").json().get("data", [])
            assert [(row["content"], row["lifecycle"]) for row in rows] == [each[1:3] for each in memory.versions]
        self.api.close()


def one_of(memories, pick):
    return memories[-1 - pick % len(memories)]


def test_any_mix_of_changes_agrees_with_a_simple_model(server, owner):
    erased_words = set()

    # Shrinking a failure would take many minutes.
    quick = settings(max_examples=15, stateful_step_count=40, phases=[Phase.generate])

    run_state_machine_as_test(lambda: Lives(server, owner, erased_words), settings=quick)

    on_disk = b"".join(path.read_bytes() for path in server.backend.folder.rglob("*") if path.is_file())
    assert erased_words
    assert not {word for word in erased_words if word.encode() in on_disk}
    assert erased_words.isdisjoint(server.backend.index.term_dictionary())
    assert_audit_passes(server)
