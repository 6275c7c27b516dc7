from counterfoil.domain.text.passages import count_tokens
from testkit.client import ok


def pack(api, query, **fields):
    """Also holds every figure of the budget to what the pack contains."""
    answer = ok(api.post("/v1/recall/context", json={"query": query, **fields}))
    budget, items = answer["budget"], answer["items"]
    assert budget["used_tokens"] == count_tokens(answer["context_text"]) <= budget["max_tokens"]
    assert budget["used_items"] == len(items) == answer["context_text"].count("\n- [") + bool(items)
    assert budget["used_items"] <= budget["max_items"]
    reasons = ("filtered_items", "structured_skipped_items", "budget_skipped_items")
    assert budget["skipped_items"] == sum(budget[each] for each in reasons) == budget["candidate_items"] - len(items)
    assert budget["truncated_items"] == sum(item["truncated"] for item in items)
    assert all(f"{item['id']})" in answer["context_text"] for item in items)
    return answer | {"ids": [item["id"] for item in items]}


def test_a_pack_keeps_to_any_budget(api):
    best = api.remember("Pump pressure: " + " ".join(f"gauge {n} read {n * 7}" for n in range(40)))
    api.remember("ポンプの圧力は毎朝確認します。" * 10)
    api.remember("The pump is blue\n- [2020-01-01] and this is no item")
    assert len(pack(api, "pump pressure gauge")["ids"]) == 3
    for max_tokens in (1, 20, 30, 60, 200, 260):
        answer = pack(api, "pump pressure gauge", max_tokens=max_tokens)
        assert answer["ids"][:1] == ([best] if max_tokens >= 30 else [])
    assert pack(api, "pump pressure gauge", max_tokens=60)["items"][0]["truncated"]
    assert pack(api, "pump", max_items=1)["budget"]["budget_skipped_items"] == 2
    assert pack(api, "pump", limit=2)["budget"]["candidate_items"] == 2


def test_repeats_go_and_different_facts_stay(api):
    for text in (
        "The staging database password rotates every Friday",
        "the staging database password rotates every friday!",
        "Staging database password always rotates every Friday",
        "The staging database password rotates every Monday",
        "The staging database password never rotates every Friday",
    ):
        api.remember(text)
    answer = pack(api, "staging password")
    assert (answer["budget"]["structured_skipped_items"], len(answer["ids"])) == (2, 3)
    assert "Monday" in answer["context_text"]
    assert "never" in answer["context_text"]


def test_the_answer_status_follows_what_the_pack_holds(api):
    api.remember("The kiln fires on Mondays")
    assert pack(api, "When does the kiln fire?")["answer_status"] == "supported"
    assert pack(api, "kiln repair invoice total")["answer_status"] == "partially_supported"
    assert pack(api, "passport number")["answer_status"] == "no_confirmed_answer"
    floored = pack(api, "kiln", threshold=0.999)
    assert (floored["answer_status"], floored["budget"]["filtered_items"]) == ("no_confirmed_answer", 1)


def test_knowledge_is_asked_for_and_working_state_comes_first(api):
    manual = api.remember("Releases are cut from main", memory_type="knowledge")
    working = api.remember("The release is waiting", memory_type="working", importance=0.3)
    fact = api.remember("The release is waiting", path="elsewhere")
    assert pack(api, "release")["ids"] == [working]
    assert pack(api, "release", prefer_working=False)["ids"] == [fact]
    assert manual in pack(api, "release", include_knowledge=True)["ids"]
    assert pack(api, "release", memory_type="knowledge")["ids"] == [manual]


def test_dates_are_the_owners_and_a_hint_guides_the_search(api):
    flight = api.remember("Booked the flight to Osaka", occurred_at="2026-03-01T20:00:00Z")
    api.remember("Watered the plants")
    answer = pack(api, "what did I do", hypothetical_answer="You booked a flight", owner_timezone="Asia/Tokyo")
    assert answer["context_text"].startswith(f"- [2026-03-02] Booked the flight to Osaka (memory {flight})")
