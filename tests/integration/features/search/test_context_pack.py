from dataclasses import replace
from unittest.mock import patch

import pytest

from counterfoil.domain.errors import Unavailable
from counterfoil.domain.text.passages import count_tokens
from testkit.client import ok
from tests.support.chats import chat, get_context
from tests.support.faults import failing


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
    assert len(pack(api, "pump pressure gauge", threshold=0)["ids"]) == 3
    for max_tokens in (1, 20, 30, 60, 200, 260):
        answer = pack(api, "pump pressure gauge", max_tokens=max_tokens, threshold=0)
        assert answer["ids"][:1] == ([best] if max_tokens >= 30 else [])
    assert pack(api, "pump pressure gauge", max_tokens=60)["items"][0]["truncated"]
    assert pack(api, "pump", max_items=1, threshold=0)["budget"]["budget_skipped_items"] == 2
    assert pack(api, "pump pressure gauge", limit=2)["budget"]["candidate_items"] == 2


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
    assert pack(api, "passport number")["answer_status"] == "no_confirmed_answer"
    floored = pack(api, "kiln", threshold=0.999)
    assert (floored["answer_status"], floored["budget"]["filtered_items"]) == ("no_confirmed_answer", 1)


def test_knowledge_is_asked_for_and_working_state_comes_first(api):
    manual = api.remember("Releases are cut from main", memory_type="knowledge")
    working = api.remember("The release is waiting", memory_type="working", importance=0.3)
    fact = api.remember("The release is signed")
    assert pack(api, "release")["ids"] == [working, fact]
    assert pack(api, "release", prefer_working=False)["ids"] == [fact, working]
    assert manual in pack(api, "release", include_knowledge=True)["ids"]
    assert pack(api, "release", memory_type="knowledge")["ids"] == [manual]


def test_dates_are_the_owners_and_a_hint_guides_the_search(api):
    flight = api.remember("Booked the flight to Osaka", occurred_at="2026-03-01T20:00:00Z")
    api.remember("Watered the plants")
    answer = pack(api, "what did I do", hypothetical_answer="You booked a flight", owner_timezone="Asia/Tokyo")
    assert answer["context_text"].startswith(f"- [2026-03-02] Booked the flight to Osaka (memory {flight})")


NOTES = ("Buy oat milk on the way home", "The orders database runs Postgres 16", "Rent is due on the first")


@pytest.mark.parametrize("query", ["orbital period of Neptune", "Who composed the Brandenburg concertos?"])
def test_an_off_topic_pack_is_empty_unless_the_threshold_is_zero(api, query):
    ids = [api.remember(note) for note in NOTES]
    answer = pack(api, query)
    assert (answer["context_text"], answer["answer_status"]) == ("", "no_confirmed_answer")
    assert answer["budget"]["filtered_items"] == len(NOTES)
    assert get_context(api, query=query) == "No memory is relevant to the query."
    assert set(pack(api, query, threshold=0)["ids"]) == set(ids)


def test_a_paraphrase_with_no_shared_word_is_kept_and_the_rest_is_not(api):
    wanted = [api.remember(note) for note in (*NOTES, "Priya drives a red Volvo hatchback")][-1]
    answer = pack(api, "What car does she own?")
    assert (answer["ids"], answer["coverage"]) == ([wanted], 0)


def test_a_loose_paraphrase_is_kept_among_a_handful_of_notes(api):
    wanted = [api.remember(note) for note in (*NOTES, "Ada is allergic to peanuts")][-1]
    assert wanted in pack(api, "What can she not eat?")["ids"]


def test_a_budget_too_small_is_not_called_irrelevance(api):
    api.remember("The kiln fires on Mondays")
    assert get_context(api, query="kiln", max_tokens=3) == "Memories were found, but none fits in max_tokens."


def test_an_embedder_outage_is_not_called_irrelevance(server, api):
    ids = [api.remember(note) for note in NOTES]
    with failing(server.backend.embedder, "embed_query", error=Unavailable("embedder_unavailable", "It is down.")):
        answer = pack(api, "Which engine, edition and vendor did the team pick for our database?")
        text = get_context(api, query="Which dairy substitute?")
    assert (answer["ids"], answer["retrieval_plan"]["degraded"]) == ([ids[1]], "embedder_unavailable")
    assert text == "The search was incomplete (embedder_unavailable), so relevant memories may be missing."


def test_chat_lines_have_speaker_and_date_in_time_order_and_no_small_talk(server, api):
    [_, moved, *_] = chat(api, "2026-06-02", "Hello!", "> We moved to Tartu last week", "Noted!", "> No thanks!")
    [_, lived, *_] = chat(api, "2026-01-15", "Hi, how can I help?", "> I live in Bergen", "Got it.", "> Thanks, bye")
    server.drain()
    answer = pack(api, "Where do I live?")
    assert answer["context_text"].splitlines() == [
        f"- [2026-01-15] user: I live in Bergen (memory {lived})",
        f"- [2026-06-02] user: We moved to Tartu last week (memory {moved})",
    ]
    assert [(item["id"], item["speaker"]) for item in answer["items"]] == [(moved, "user"), (lived, "user")]


def test_a_short_answer_comes_with_its_question_even_if_it_was_given_twice(server, api):
    turns = chat(api, "2026-01-15", "Are you allergic to peanuts?", "> Yes", "Are you allergic to penicillin?", "> Yes")
    server.drain()
    lines = pack(api, "What am I allergic to?")["context_text"].splitlines()
    assert [line.removesuffix(")").rpartition(" ")[2] for line in lines] == turns


def test_a_statement_comes_with_its_correction_but_not_with_a_forgotten_or_edited_one(server, api):
    [stated] = chat(api, "2026-01-15", "> My employer is Norwind Shipping")
    [corrected] = chat(api, "2026-06-02", "> I quit and joined a bakery called Crumb")
    server.drain()
    query = "Where was I employed before, was it Norwind Shipping?"
    assert pack(api, query, limit=1)["ids"] == [stated, corrected]
    before = server.now().isoformat()
    server.advance(minutes=1)
    ok(api.patch(f"/v1/memories/{corrected}", json={"content": "Tulips flower in spring"}))
    assert pack(api, query, limit=1)["ids"] == [stated]
    server.drain()
    assert "Crumb" in pack(api, query, limit=1, as_of=before)["context_text"]
    ok(api.delete(f"/v1/memories/{corrected}"))
    assert pack(api, query, limit=1, as_of=before)["ids"] == [stated]


def test_one_sitting_does_not_crowd_out_another(server, api):
    parts = ("chain", "saddle", "brakes", "bell", "pedals", "lights", "basket", "gears", "tyres", "frame")
    chat(api, "2026-01-15", *(f"> My bicycle needs a repair to its {part}" for part in parts))
    [other] = chat(api, "2025-03-02", "> A shop on Mill Lane mends bikes cheaply")
    server.drain()
    assert other in pack(api, "What repair does my bicycle need?", max_items=6)["ids"]


def test_a_literal_match_is_kept_in_a_long_document_among_many(server, api):
    routine = "The crew swept the yard, oiled the gate and stacked the crates as usual. "
    api.accept("\f".join(f"Shed {number} is tidy." for number in range(800)))
    wanted = api.accept(f"{routine * 20}Ottokar left slip QX-20931 by the zarf. {routine * 20}")["memory_id"]
    server.drain()
    for query in ("zarf", "QX-20931", "Why did the payment for QX-20931 bounce twice?", "Tell me about Ottokar"):
        assert pack(api, query)["ids"][:1] == [wanted], query
    assert pack(api, "Why did the payment for QX-20931 bounce twice?")["answer_status"] == "partially_supported"
    assert pack(api, "Why did the payment for QX-77777 bounce twice?")["ids"] == []


def test_an_entry_that_the_table_disowns_is_no_companion_and_takes_no_place(server, api):
    index = server.backend.index
    with patch.object(index, "upsert", wraps=index.upsert) as upsert:
        ids = [api.remember(f"Tomas lives in {city}") for city in ("Porto", "Utrecht")]
        server.drain()
    entries = {entry.entry_id: entry for call in upsert.call_args_list for entry in call.args[0]}
    ok(api.delete(f"/v1/memories/{ids[1]}"))
    server.drain()
    index.upsert([replace(entries[ids[1]], version=9)])
    for query in ("Where does Tomas live?", "Where did Tomas live before?"):
        assert pack(api, query, limit=1)["ids"] == [ids[0]]


def test_a_question_about_the_customer_finds_what_they_said_of_themselves(server, api):
    for number in range(25):
        api.accept(f"Ticket {number} was about a printer")
    wanted = api.remember("I live in Denver and my router keeps rebooting")
    server.drain()
    assert wanted in pack(api, "Where did the customer live before?")["ids"]
