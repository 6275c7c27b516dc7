"""Release 0.1 removed a member and left their keys, as does a removal that is cut short."""

import pytest

from counterfoil.features.identity.holdings import Holdings
from testkit.client import Client, ok, refused
from testkit.receivers import subscribe
from testkit.servers import PASSWORD
from tests.e2e.api.test_members import accept, invite, path_of


@pytest.fixture
def left(access, owner, agent, receiver, monkeypatch):
    ok(accept(access, joining := invite(owner, "admin")))
    admin = Client.signed_in(access.url, joining["email"], PASSWORD)
    admin.made, admin.invitation = admin.new_key(), invite(admin, "admin")
    subscribe(admin.made, agent, receiver, {"q": "gate"})
    with monkeypatch.context() as patch:
        patch.setattr(Holdings, "end", lambda self: None)
        ok(owner.delete(path_of(admin)))
    return admin


def test_what_they_left_has_ended(server, access, api, owner, receiver, left):
    assert "was removed" in refused(left.made.get("/v1/memories"), 401)["message"]
    refused(accept(access, left.invitation), 401)
    assert left.made.id not in {row["id"] for row in owner.every_row("/v1/keys")}
    assert any(row["revoked_at"] for row in owner.every_row("/v1/keys", include_revoked=True))
    api.accept("The gate sticks.")
    server.drain()
    assert receiver.calls == []


def test_an_admin_can_still_take_over_their_keys(server, api, owner, receiver, left):
    assert ok(owner.get(f"{path_of(left)}/holdings"))["key_count"] == 1
    ok(owner.delete(path_of(left), params={"keys": "transfer"}))
    left.made.accept("The gate sticks.")
    server.drain()
    assert len(receiver.calls) == 1
    refused(owner.get(f"{path_of(left)}/holdings"), 404)
