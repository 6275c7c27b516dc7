"""A repeat is a duplicate only when nothing that the caller gave would be lost."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from testkit.client import ok, refused

RUN = {"x-agentics-run": "chat-1"}
DIFFERENCES = [
    ({"expires_at": "2090-01-01"}, {}),
    ({}, {"expires_at": "2090-01-01"}),
    ({"playground": True}, {}),
    ({"semantic_key": "a"}, {"semantic_key": "b"}),
    ({"semantic_key": "a"}, {}),
    ({"occurred_at": "2024-01-01"}, {"occurred_at": "2024-01-02"}),
    ({"occurred_at": "2024-01-01"}, {}),
    ({"metadata": {"dose": 1}}, {"metadata": {"dose": True}}),
    ({"metadata": {"to": "a@one.example"}}, {"metadata": {"to": "b@two.example"}}),
    ({"team_id": "red"}, {"team_id": "blue"}),
    ({"bucket": "private"}, {}),
    ({"memory_type": "working"}, {}),
    ({}, {"source": "mail"}),
    ({}, {"logic_path": "health"}),
    ({"importance": 0.9}, {"importance": 0.5}),
    ({}, {"confidence": 0.2}),
    ({}, {"provenance": {"ticket": 7}}),
    ({"content": "Mail a@one.example"}, {"content": "Mail b@two.example"}),
    ({"content": "Mail a@one.example"}, {"content": "Mail [redacted]"}),
]


def batch(api, memories):
    return ok(api.post("/v1/memories/batch", json={"memories": memories}), 202)["data"]


def ids(results):
    return [result["memory_id"] for result in results]


def texts(api):
    return [row["content"] for row in api.exported()]


def chat(api, *messages, **fields):
    body = {"kind": "conversation", "messages": [{"role": "user", **each} for each in messages], **fields}
    return ok(api.post("/v1/ingest", json=body, headers=RUN), 202)["data"]


def test_writes_that_differ_in_any_field_are_both_kept_and_a_retry_makes_no_copies(api):
    memories = [
        {"content": "Took insulin", "scope": f"case-{number}"} | fields
        for number, pair in enumerate(DIFFERENCES)
        for fields in pair
    ]
    first, again = batch(api, memories), batch(api, memories)
    assert [memory for memory, result in zip(memories, first, strict=True) if result["duplicate"]] == []
    assert all(result["duplicate"] for result in again)
    assert ids(again) == ids(first)


def test_a_repeat_that_gives_less_is_a_duplicate(api):
    full = {"content": "Took insulin", "metadata": {"dose": 4, "pen": "blue"}, "source": "app", "importance": 0.9}
    results = batch(api, [full, {"content": "Took insulin", "metadata": {"dose": 4}}, {"content": "Took insulin"}])
    assert len(set(ids(results))) == 1
    assert api.memory(results[0]["memory_id"]).items() >= full.items()


def test_another_run_or_agent_is_kept(api):
    headers = [{}, RUN, {"x-agentics-run": "chat-2"}, {"x-agentics-agent": "scout"}]
    assert len({api.accept("Ship on Friday", each)["memory_id"] for each in headers}) == 4


def test_a_repeat_is_found_among_many_with_its_text(api):
    days = [{"content": "Took insulin", "occurred_at": f"2024-01-{day:02}"} for day in range(1, 21)]
    assert ids(batch(api, days)) == ids(batch(api, days))
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda _: api.post("/v1/memories", json=days[0] | {"occurred_at": "2025-01-01"}), range(6)))
    assert api.memory_count() == 21


@pytest.mark.parametrize("dates", [(None, None, None), ("2020-01-01", "2022-01-01", "2024-01-01"), ("2020-01-01",) * 3])
def test_what_is_said_again_is_the_latest(api, dates):
    for city, date in zip(("Paris", "Rome", "Paris"), dates, strict=True):
        said = ok(api.post("/v1/remember", json={"content": f"I live in {city}", "occurred_at": date}), 201)
    paris = api.memory(said["id"])
    assert api.listed()[0] == api.listed(q="live")[0] == api.recalled("*")[0] == paris["id"]
    hits = api.search("Where do I live?")["hits"]
    assert paris["occurred_at"] == max(hit["occurred_at"] for hit in hits)
    pack = ok(api.post("/v1/recall/context", json={"query": "Where do I live?"}))
    assert paris["id"] in pack["context_text"]


def test_a_repeat_keeps_its_ids_and_has_a_receipt(api):
    paris, rome = api.accept("I live in Paris"), api.accept("I live in Rome")
    *_, again = batch(api, [{"content": "I live in Paris"}])
    assert (again["duplicate"], again["memory_id"], again["job_id"]) == (True, paris["memory_id"], paris["job_id"])
    assert ok(api.get(f"/v1/receipts/{again['receipt_id']}"))["action"] == "memory.repeat"
    api.wait(again, rome)
    assert api.listed() == ids([paris, rome])
    batch(api, [{"content": "I live in Oslo"}, {"content": "I live in Paris"}])
    assert texts(api) == ["I live in Rome", "I live in Oslo", "I live in Paris"]


def test_each_semantic_key_holds_what_was_last_written_to_it(api):
    batch(
        api,
        [
            {"content": f"plan: {plan}", "semantic_key": key}
            for key, plan in zip("bab", ("pro", "free", "free"), strict=True)
        ],
    )
    assert [(row["semantic_key"], row["content"]) for row in api.exported()] == [(key, "plan: free") for key in "ab"]


def test_a_playground_write_does_not_supersede_a_real_memory(api):
    batch(api, [{"content": text, "semantic_key": "plan", "playground": text != "real"} for text in ("real", "a", "b")])
    assert texts(api) == ["real", "b"]


@pytest.mark.parametrize("order", [1, -1])
def test_the_later_date_keeps_a_semantic_key(api, order):
    moves = [("Chicago", "2024-01-01"), ("Denver", "2024-06-01")]
    memories = [{"content": city, "semantic_key": "city", "occurred_at": date} for city, date in moves][::order]
    first = batch(api, memories)
    chicago, denver = ids(first)[::order]
    assert ids(batch(api, memories)) == ids(first)
    assert (texts(api), api.memory(chicago)["superseded_by"]) == (["Denver"], denver)

    late = api.accept("Boston", occurred_at="2023-01-01")["memory_id"]
    assert ok(api.patch(f"/v1/memories/{late}", json={"semantic_key": "city"}))["superseded_by"] == denver
    ok(api.patch(f"/v1/memories/{chicago}", json={"status": "active"}))
    assert texts(api) == ["Chicago"]


def test_an_own_id_with_other_fields_is_refused(api):
    memory = {"content": "Took insulin", "memory_id": "dose-1"}
    assert [each["duplicate"] for each in batch(api, [memory, memory])] == [False, True]
    refused(api.post("/v1/memories", json=memory | {"metadata": {"dose": 4}}), 409, "memory_id_taken")


@pytest.mark.parametrize("field", ["content", "source", "metadata"])
def test_an_update_within_a_redacted_part_makes_a_version(api, field):
    def body(address):
        return {field: {"to": address} if field == "metadata" else f"Mail {address}"}

    url = f"/v1/memories/{api.accept(**{'content': 'Invoices'} | body('a@one.example'))['memory_id']}"
    sent = ["a@one.example", "b@two.example", "b@two.example", "[redacted]"]
    assert [ok(api.patch(url, json=body(address)))["version"] for address in sent] == [1, 2, 2, 2]


def test_an_approval_does_not_cover_a_text_that_redacts_to_the_same(api, owner):
    ok(owner.patch("/v1/workspace", json={"write_rules": [{"match": {"q": "invoices"}, "action": "ask"}]}))
    asked = {"content": "Send invoices to a@one.example"}
    approval = {"approval_id": refused(api.post("/v1/memories", json=asked), 409)["details"]["approval_id"]}
    ok(owner.post(f"/v1/approvals/{approval['approval_id']}/approve"))
    other = {"content": "Send invoices to b@two.example"}
    refused(api.post("/v1/memories", json=other | approval), 409, "approval_mismatch")
    ok(api.post("/v1/memories", json=asked | approval), 202)


@pytest.mark.parametrize(
    ("fields", "retired"), [({}, 1), ({"occurred_at": "2001-01-01"}, 0), ({"playground": True}, 0)]
)
def test_an_approval_names_a_holder_only_if_it_will_be_retired(api, owner, fields, retired):
    api.accept("Denver", semantic_key="city")
    ok(owner.patch("/v1/workspace", json={"write_rules": [{"match": {"q": "Chicago"}, "action": "ask"}]}))
    error = refused(api.post("/v1/memories", json={"content": "Chicago", "semantic_key": "city", **fields}), 409)
    assert len(ok(owner.get(f"/v1/approvals/{error['details']['approval_id']}"))["supersedes"]) == retired


def test_a_message_with_other_text_is_a_new_version_in_its_place(api):
    first, _ = chat(api, {"id": "m1", "content": "Meet at five"}, {"id": "m2", "content": "Fine"})
    sent = ["Meet at six", "Meet at six", "Meet at five", "Mail a@one.example", "Mail b@two.example"]
    results = chat(api, *({"id": "m1", "content": text} for text in sent))
    assert set(ids(results)) == {first["memory_id"]}
    assert [each["version"] for each in results] == [2, 2, 3, 4, 5]
    assert [each["duplicate"] for each in results] == [False, True, False, False, False]
    assert texts(api) == ["Mail [redacted]", "Fine"]


def test_resending_a_message_undoes_no_edit_and_no_delete(api):
    message = {"id": "m1", "content": "Meet at five"}
    url = f"/v1/memories/{chat(api, message)[0]['memory_id']}"
    ok(api.patch(url, json={"content": "Meet at five, by the gate"}))
    assert chat(api, message, occurred_at="2090-01-01")[0]["duplicate"]
    assert texts(api) == ["Meet at five, by the gate"]
    ok(api.delete(url))
    assert chat(api, message)[0]["duplicate"]
    assert chat(api, message | {"content": "Meet at six"})[0]["error"]["code"] == "message_deleted"
    assert texts(api) == []


@pytest.mark.parametrize(("first", "second"), [({}, {}), ({"metadata": {"n": 1}}, {}), ({}, {"metadata": {"n": 1}})])
def test_restoring_a_memory_that_was_added_again_leaves_one(api, first, second):
    memory_id = api.add("I live in Paris", **first)
    ok(api.delete(f"/v1/memories/{memory_id}"))
    api.add_all(["I live in Rome", {"content": "I live in Paris", **second}, "I own a bicycle"])
    restored = ok(api.post(f"/v1/memories/{memory_id}/restore"))
    assert texts(api) == ["I live in Rome", "I live in Paris", "I own a bicycle"]
    paris = api.exported()[1]
    assert (paris["id"], paris["metadata"]) == (
        restored["superseded_by"] or memory_id,
        (first | second).get("metadata", {}),
    )


def test_restoring_one_of_two_that_were_wanted_leaves_both(api):
    first, _ = api.add_all(["yes", {"content": "yes", "dedupe": False}])
    ok(api.delete(f"/v1/memories/{first}"))
    ok(api.post(f"/v1/memories/{first}/restore"))
    assert texts(api) == ["yes", "yes"]
