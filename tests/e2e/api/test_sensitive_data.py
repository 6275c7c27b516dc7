import hashlib

from testkit.client import ok, refused
from tests.support.control import configured, post

ORDINARY = [
    "Job 7301946285 ran 2027-01-15 09:30 as build-20270115-04, v10.20.3041",
    "see disk-cleanup-schedule-for-march",
    "clone git@github.com:org/repo.git at 3f9a1c07be52d48e6a90c1b7f2d35e8841aa07c6",
]


def test_sensitive_text_is_redacted_and_ordinary_text_is_not(api):
    cases = [
        ("call +1 202-555-0143", "call [redacted]", ["phone"]),
        ("card 4242 4242 4242 4242 09/29", "card [redacted] 09/29", ["card"]),
        ("pay BE68 5390 0754 7034 EUR", "pay [redacted] EUR", ["iban"]),
        ("other card 2223000011112221", "other card [redacted]", ["card"]),
        ("key sk-proj-" + "aB3_x-9Z" * 6, "key [redacted]", ["secret"]),
        (f"we use {api.key} here", "we use [redacted] here", ["secret"]),
        *((text, text, []) for text in ORDINARY),
    ]
    batch = {"memories": [{"content": sent} for sent, _, _ in cases]}
    accepted = ok(api.post("/v1/memories/batch", json=batch), 202)["data"]
    assert [each["redacted"] for each in accepted] == [kinds for _, _, kinds in cases]
    assert [row["content"] for row in api.exported()] == [stored for _, stored, _ in cases]


def test_nested_metadata_is_redacted_and_the_hash_is_of_what_is_stored(api):
    accepted = api.accept("mail ana@example.com", metadata={"people": [{"tel": "+1 202-555-0143"}]}, scope="a@b.org")
    assert accepted["redacted"] == ["email", "phone"]
    memory = api.memory(accepted["memory_id"])
    assert (memory["metadata"], memory["scope"]) == ({"people": [{"tel": "[redacted]"}]}, "a@b.org")
    assert memory["content_hash"] == hashlib.sha256(b"mail [redacted]").hexdigest()


def test_a_workspace_can_refuse_it_or_keep_it(api, owner):
    with configured(owner, sensitive_data="reject"):
        response = post(api, "mail ana@example.com")
    assert refused(response, 400, "content_rejected")["details"]["kinds"] == ["email"]
    assert "ana@" not in response.text
    with configured(owner, sensitive_data="keep"):
        assert api.accept("mail bo@example.com")["redacted"] == []
    assert [row["content"] for row in api.exported()] == ["mail bo@example.com"]


def test_a_namespace_overrides_the_workspace_kind_by_kind(owner, new_namespace):
    api = owner.new_key(new_namespace(sensitive_data={"email": "keep", "card": "reject"})["id"])
    refused(post(api, "card 4242 4242 4242 4242"), 400, "content_rejected")
    accepted = api.accept("ana@example.com, +1 202-555-0143")
    assert api.memory(accepted["memory_id"])["content"] == "ana@example.com, [redacted]"
