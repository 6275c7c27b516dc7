import pytest

from counterfoil.domain.errors import RateLimited
from counterfoil.features.identity.passwords import FAILURES_PER_EMAIL, password_attempt
from testkit.client import Client, ok, refused
from testkit.servers import PASSWORD, new_email


def sign_in(access, password=PASSWORD):
    return Client(access.url).post("/v1/session", json={"email": access.email, "password": password})


def test_wrong_passwords_are_throttled_for_a_while_and_right_ones_are_not_counted(server, access):
    server.freeze()
    for _ in range(FAILURES_PER_EMAIL - 1):
        refused(sign_in(access, "a wrong guess"), 401)
    ok(sign_in(access))
    refused(sign_in(access, "a wrong guess"), 401)
    refused(throttled := sign_in(access), 429, "rate_limited")
    server.advance(seconds=int(throttled.headers["retry-after"]))
    ok(sign_in(access))


def test_failures_count_against_their_own_network_alone(server):
    def guess(address, outcome):
        with pytest.raises(outcome), password_attempt(server.backend, address, "ada@example.com"):
            raise PermissionError

    server.freeze()
    for host in range(FAILURES_PER_EMAIL):
        guess(f"2001:db8::{host}", PermissionError)
    guess("2001:db8::ffff", RateLimited)
    guess("2001:db8:0:1::1", PermissionError)


def test_a_password_matches_however_its_accents_were_typed(access, owner):
    ok(owner.put("/v1/session/password", json={"password": "caf\u00e9 au lait", "current_password": PASSWORD}))
    ok(sign_in(access, "cafe\u0301 au lait"))


def test_an_invitation_expires(server, owner):
    invitation = ok(owner.post("/v1/members", json={"email": new_email()}), 201)
    server.advance(days=7, seconds=1)
    body = {"invite_token": invitation["invite_token"], "password": PASSWORD}
    refused(Client(server.url).post("/v1/session", json=body), 401)


def test_a_key_s_last_use_is_right_to_within_a_minute(server, owner):
    key = owner.new_key()

    def last_used_at():
        return next(row["last_used_at"] for row in owner.every_row("/v1/keys") if row["id"] == key.id)

    assert last_used_at() is None
    key.listed()
    first = last_used_at()
    key.listed()
    assert last_used_at() == first
    server.advance(minutes=1)
    key.listed()
    assert last_used_at() > first


@pytest.mark.parametrize(("origin", "secure"), [("https://memory.example.com", True), ("http://localhost", False)])
def test_the_cookie_is_secure_for_a_page_on_https_behind_an_unlisted_proxy(access, origin, secure):
    headers = {"origin": origin, "sec-fetch-site": "same-origin"}
    body = {"email": access.email, "password": PASSWORD}

    response = Client(access.url).post("/v1/session", json=body, headers=headers)

    assert ("Secure" in response.headers["set-cookie"]) is secure
