from testkit.client import ok, refused


def test_a_list_is_newest_first_by_cursor_and_by_page(api):
    ids = api.add_all([f"note {number}" for number in range(7)])[::-1]
    assert [row["id"] for row in api.every_row("/v1/memories", limit=2)] == ids
    assert [row["id"] for row in api.every_row("/v1/memories", limit=2, q="note")] == ids
    assert ok(api.get("/v1/memories", params={"limit": 7}))["next_cursor"] is None
    page = ok(api.get("/v1/memories", params={"limit": 3, "page": 2}))
    assert ([row["id"] for row in page["data"]], page["next_cursor"]) == (ids[3:6], None)


def test_a_row_is_a_summary(api):
    api.add("word " * 100, metadata={f"k{number}": number for number in range(25)})
    (row,) = ok(api.get("/v1/memories"))["data"]
    assert (len(row["excerpt"]), row["excerpt"][-1]) == (280, "…")
    assert list(row["metadata"]) == [f"k{number}" for number in range(20)]
    assert (row["metadata_key_count"], row["metadata_truncated"]) == (25, True)


def test_q_is_web_search_syntax(api):
    texts = [
        "blue-green rollout for api/v2",
        "我们把发票存放在仓库里",
        "来週の会議は大阪で開きます",
        "o\ufb03ce \ufb01les",
    ]
    rollout, chinese, japanese, ligature = api.add_all(texts)
    for q, expected in {
        "blue-green OR canary": [rollout],
        "api/v2": [rollout],
        "Rollouts": [rollout],
        '"green rollout"': [rollout],
        '"rollout green"': [],
        "rollout -green": [],
        "rollout OR office": [ligature, rollout],
        "发票": [chinese],
        "会議": [japanese],
    }.items():
        assert api.listed(q=q) == expected, q
    for odd in ['"open', "a:(b", "c++", "50%", "the of and", "???", "OR", "-", '""']:
        assert api.listed(q=odd) == []
        assert len(api.found(odd)) <= len(texts)


def test_a_list_filters_by_provenance_scope_and_playground(api, owner):
    plain, scoped, test = api.add_all(
        ["plain", {"content": "scoped", "scope": "50%"}, {"content": "t", "playground": True}]
    )
    by_agent = api.add("by an agent", {"x-agentics-agent": "lister", "x-agentics-run": "r1"})
    by_person = owner.add("by a person", namespace=api.namespace_id)
    agent_id = api.memory(by_agent)["provenance"]["agent_id"]
    assert api.listed(agent_id="lister") == api.listed(agent_id=agent_id) == api.listed(run_id="r1") == [by_agent]
    assert api.listed(app_id=api.id) == [by_agent, scoped, plain]
    assert api.listed(user_id=owner.session["user_id"]) == api.listed() == [by_person, by_agent, scoped, plain]
    assert api.listed(include_playground=True) == [by_person, by_agent, test, scoped, plain]
    assert (api.listed(scope="50%"), api.listed(scope="5%"), api.listed(user_id="nobody")) == ([scoped], [], [])


def test_a_deleted_memory_is_gone_at_once_and_can_be_added_again(api):
    kept, gone = api.add_all(["plum jam recipe", "quince jam recipe"])
    deleted = ok(api.delete(f"/v1/memories/{gone}"))
    assert (deleted["id"], deleted["deleted"], bool(deleted["receipt_id"])) == (gone, True, True)
    assert api.found("quince jam") == api.listed() == api.listed(q="jam") == api.listed(page=1, limit=1) == [kept]
    assert ([row["id"] for row in api.exported()], api.memory_count()) == ([kept], 1)
    refused(api.get(f"/v1/memories/{gone}"), 404, "not_found")
    refused(api.delete(f"/v1/memories/{gone}"), 404, "not_found")
    assert api.add("quince jam recipe") == api.found("quince")[0] != gone


def test_an_export_imports_into_another_namespace_whole_and_once(api, owner, new_namespace):
    facts = {"metadata": {"n": 1}, "scope": "s", "path": "p", "occurred_at": "2021-02-03T04:05:06Z", "playground": True}
    api.add_all([{"content": "first", **facts}, "ok", {"content": "ok", "dedupe": False}])
    page = ok(api.get("/v1/memories/export"))
    assert (page["format"], page["next_cursor"]) == ("agentics-memories/1", None)
    other = owner.new_key(new_namespace()["id"])
    moved = page | {"namespace": ok(other.get("/v1/namespaces"))["data"][0]["id"]}
    for importer, body, duplicate in [(other, moved, False), (other, moved, True), (api, page, True)]:
        answers = ok(importer.post("/v1/memories/import", json=body), 202)["data"]
        assert [answer["duplicate"] for answer in answers] == [duplicate] * 3
    copies = other.exported(limit=2)
    assert [copy["content"] for copy in copies] == ["first", "ok", "ok"]
    assert {name: copies[0][name] for name in facts} == facts
    assert (copies[0]["provenance"]["app_id"], copies[0]["claimed_provenance"]["app_id"]) == (other.id, api.id)
    assert (
        refused(api.post("/v1/memories/import", json=page | {"format": "other/1"}), 400)["details"]["field"] == "format"
    )
