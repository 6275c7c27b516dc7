import pytest

from testkit.client import Client, ok, refused
from testkit.servers import PASSWORD, new_email


def invite(inviter, role="member", email=None):
    return ok(inviter.post("/v1/members", json={"email": email or new_email(), "role": role}), 201)


def accept(access, invitation, password=PASSWORD):
    token = invitation["link"].partition("/console/#invite=")[2]
    return Client(access.url).post("/v1/session", json={"invite_token": token, "password": password})


@pytest.fixture
def join(access, owner):
    joined = []

    def join(role):
        joined.append(invitation := invite(owner, role))
        ok(accept(access, invitation))
        return Client.signed_in(access.url, invitation["email"], PASSWORD)

    yield join
    for member in joined:
        owner.delete(f"/v1/members/{member['id']}")


def path_of(person):
    return f"/v1/members/{person.session['user_id']}"


def test_an_invitation_sets_a_password_once_and_a_second_one_replaces_it(access, owner):
    replaced = invite(owner)
    invitation = invite(owner, "viewer", replaced["email"])

    def status():
        return [row["status"] for row in owner.every_row("/v1/members") if row["email"] == replaced["email"]]

    assert status() == ["invited"]
    refused(accept(access, replaced), 401)
    assert refused(accept(access, invitation, "short"), 400)["details"]["field"] == "password"
    assert ok(accept(access, invitation))["role"] == "viewer"
    refused(accept(access, invitation), 401)
    assert status() == ["active"]
    refused(owner.post("/v1/members", json={"email": replaced["email"].upper()}), 409, "already_a_member")


def test_a_new_role_and_a_removal_hold_from_the_next_request(access, owner, join):
    person = join("viewer")
    ok(owner.patch(path_of(person), json={"role": "admin"}))
    ok(person.get("/v1/keys"))
    ok(owner.delete(path_of(person)))
    refused(person.get("/v1/session"), 401, "session_expired")
    refused(person.post("/v1/session", json={"email": person.session["email"], "password": PASSWORD}), 401)


def test_only_an_owner_makes_or_unmakes_owners_and_the_last_one_stays(owner, join):
    admin, pending_owner = join("admin"), invite(owner, "owner")
    for response in (
        admin.post("/v1/members", json={"email": new_email(), "role": "owner"}),
        admin.post("/v1/members", json={"email": pending_owner["email"]}),
        admin.patch(path_of(admin), json={"role": "owner"}),
        admin.patch(path_of(owner), json={"role": "member"}),
        admin.delete(path_of(owner)),
    ):
        refused(response, 403, "workspace_role_required")
    refused(owner.patch(f"/v1/members/{invite(admin)['id']}", json={"role": "owner"}), 409, "invitation_pending")
    refused(owner.patch(path_of(owner), json={"role": "admin"}), 409, "last_owner")
    refused(owner.delete(path_of(owner)), 409, "last_owner")
    second = join("owner")
    assert ok(second.patch(path_of(second), json={"role": "member"}))["role"] == "member"


def test_changing_a_password_needs_the_old_one_and_ends_other_sessions(access, join):
    here = join("viewer")
    elsewhere = Client.signed_in(access.url, here.session["email"], PASSWORD)
    new = {"password": "another password"}
    refused(here.put("/v1/session/password", json=new), 403, "wrong_password")
    ok(here.put("/v1/session/password", json=new | {"current_password": PASSWORD}))
    ok(here.get("/v1/session"))
    refused(elsewhere.get("/v1/session"), 401, "session_expired")
    refused(elsewhere.post("/v1/session", json={"email": here.session["email"], "password": PASSWORD}), 401)
    Client.signed_in(access.url, here.session["email"], new["password"])


def test_another_site_cannot_sign_a_browser_in(access):
    body = {"email": access.email, "password": access.password}
    for headers in ({"origin": "https://other.example"}, {"origin": "null"}, {"sec-fetch-site": "cross-site"}):
        refused(Client(access.url).post("/v1/session", json=body, headers=headers), 403, "csrf")
    ok(Client(access.url).post("/v1/session", json=body, headers={"sec-fetch-site": "same-origin"}))
