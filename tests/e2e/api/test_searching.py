import pytest

from testkit.client import ok


def test_a_search_finds_by_meaning_and_says_why(api):
    texts = ["Kiln fires on Mondays", "Tyres need air", "Soup wants salt"]
    kiln, tyres, _ = api.add_all(texts)
    result = api.search("Kiln fires on Mondays")
    hit, scores = result["hits"][0], [hit["score"] for hit in result["hits"]]
    assert (result["mode"], result["degraded"]) == ("hybrid", None)
    assert (hit["memory_id"], hit["content"], hit["truncated"]) == (kiln, texts[0], False)
    assert scores == sorted(scores, reverse=True)
    assert 0 <= scores[-1] <= scores[0] <= 1
    assert sum(hit["why"]["signals"].values()) == pytest.approx(hit["score"], abs=0.001)
    assert hit["why"]["summary"]
    assert (hit["receipt_id"], len(hit["receipt_hash"])) == (api.memory(kiln)["receipt_id"], 64)
    assert result["receipt_id"] != hit["receipt_id"]
    assert api.found("inflate the wheels of my car", k=1) == [tyres]


def test_an_empty_namespace_has_no_hits(api):
    assert api.search("anything")["hits"] == []


def test_a_long_text_is_kept_whole_and_found_at_both_ends(api):
    text = "The ferry leaves at dawn. " + "Routine note. " * 5000 + "The lighthouse is painted violet."
    long, _ = api.add_all([text, "Soup wants salt"])
    assert api.memory(long)["content"] == text
    assert api.listed(q="ferry lighthouse") == [long]
    for query, word in [("ferry", "ferry"), ("lighthouse", "violet"), ("colour of the beacon tower", "violet")]:
        hit = api.search(query)["hits"][0]
        assert (hit["memory_id"], hit["truncated"], word in hit["content"]) == (long, True, True)


def test_text_without_spaces_is_split_and_indexed(api):
    chinese, _ = api.add_all(["山川草木" * 5000, "x" * 60_000])
    assert api.found("草木")[0] == chinese


def test_the_token_budget_bounds_the_hits_and_the_best_always_comes_back(api):
    api.add_all(
        [f"harbour report {number}: " + "the tide came in over the wall, " * 18 for number in range(4)] + ["港" * 240]
    )
    whole, small = api.search("harbour report"), api.search("harbour report", token_budget=200)
    assert len(whole["hits"]) == 5
    assert 0 < small["used_tokens"] <= 200 < whole["used_tokens"]
    assert small["hits"][0]["memory_id"] == whole["hits"][0]["memory_id"]
    (cut,) = api.search("港港", token_budget=200, k=1)["hits"]
    assert (cut["truncated"], set(cut["content"])) == (True, {"港"})


def test_metadata_of_any_type_is_filtered_by_value_and_by_comparison(api):
    values = ["2027/03/01", "later", 7, {"q": [1, "a"]}, -2.5, 9007199254740993, True, ["a", "b"], None]
    memories = [{"content": f"due note {place}", "metadata": {"due": due}} for place, due in enumerate(values)]
    ids = api.add_all([*memories, {"content": "due note, dotted", "metadata": {"due.q": 1}}])

    def places(wanted):
        return sorted(map(ids.index, api.found("due note", k=50, filters={"metadata": wanted})))

    assert places({}) == list(range(10))
    for wanted, expected in [
        ("later", [1]),
        (7.0, [2]),
        ("7", []),
        (True, [6]),
        (1, []),
        ("b", [7]),
        (None, [8]),
        (9007199254740992, []),
        ({"in": [7, "later"]}, [1, 2]),
        ({"in": []}, []),
        ({"ne": 7, "exists": True}, [0, 1, 3, 4, 5, 6, 7, 8]),
        ({"gt": 7}, [5]),
        ({"gte": -2.5, "lte": 7}, [2, 4]),
        ({"gt": 9, "lt": 3}, []),
        ({"lt": "3"}, [0]),
        ({"exists": False}, [9]),
    ]:
        assert places({"due": wanted}) == expected, wanted
    assert places({"due.q": 1}) == [9]


def test_every_field_filter_narrows_a_search(api):
    fields = {"source": "crm", "path": "a/b", "bucket": "work", "scope": "c-1", "memory_type": "episodic"}
    headers = {"x-agentics-agent": "finder", "x-agentics-run": "r7"}
    (marked,) = api.add_all([{"content": "pump one", "occurred_at": "2020-01-01T00:00:00Z", **fields}], headers)
    plain, test = api.add_all(["pump two", {"content": "pump three", "playground": True}])
    for name, value in {**fields, "run_id": "r7", "until": "2020-01-01T09:00:00+09:00"}.items():
        assert api.found("pump", filters={name: value}) == [marked], name
    assert api.found("pump", agent_id="finder") == api.found("pump", scope="c-1") == [marked]
    assert api.found("pump", filters={"since": "2020-01-01T00:00:01Z", "app_id": api.id}) == [plain]
    assert api.found("pump", filters={"user_id": "nobody"}) == api.found("pump", filters={"scope": "c-%"}) == []
    assert set(api.found("pump", filters={"include_playground": True})) == {marked, plain, test}


def test_excluded_memories_do_not_crowd_out_the_real_hit(api, owner, new_namespace):
    crowd = [f"pump pressure reading {number}" for number in range(200)]
    elsewhere = owner.new_key(new_namespace()["id"], api.namespace_id)
    crowd_ids = elsewhere.add_all([{"content": text, "namespace": elsewhere.namespace_id} for text in crowd])
    serviced = api.add("the pump was serviced")
    assert api.found("pump pressure reading", k=1) == [serviced]
    for memory_id in crowd_ids:
        ok(elsewhere.delete(f"/v1/memories/{memory_id}"))
    assert elsewhere.found("pump pressure reading", k=1) == [serviced]
