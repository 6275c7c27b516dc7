"""Steps that tests of pauses, rules and approvals share."""

from contextlib import contextmanager

from testkit.client import ok, refused


def configure(person, **settings):
    return ok(person.patch("/v1/workspace", json=settings))


@contextmanager
def configured(owner, **settings):
    """Puts the settings back afterwards."""
    before = ok(owner.get("/v1/workspace"))
    configure(owner, **settings)
    try:
        yield
    finally:
        configure(owner, **{name: before[name] for name in settings})


def post(api, content, headers=None, **fields):
    return api.post("/v1/memories", json={"content": content, **fields}, headers=headers)


def asked(response):
    """The id of the approval that a request waits for."""
    return refused(response, 409, "approval_required")["details"]["approval_id"]


def approved(owner, response):
    """Approves what a request waits for, and returns the approval's id."""
    return ok(owner.post(f"/v1/approvals/{asked(response)}/approve"))["id"]
