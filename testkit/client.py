"""A small client for tests and benchmarks. It speaks only the public API."""

import time

import httpx

PATIENCE_SECONDS = 120


def ok(response, status=200):
    assert response.status_code == status, response.text
    return response.json()


def refused(response, status, code=None):
    """Check the error envelope, and return the error."""
    error = ok(response, status)["error"]
    assert error["message"]
    assert isinstance(error["details"], dict)
    assert code in (None, error["code"]), error
    return error


def eventually(check, seconds=PATIENCE_SECONDS):
    """Poll `check` until its result is truthy, and return that result."""
    deadline, pause = time.monotonic() + seconds, 0.01
    while not (result := check()):
        assert time.monotonic() < deadline, "it did not happen in time"
        time.sleep(pause)
        pause = min(pause * 1.5, 0.5)
    return result


class Client(httpx.Client):
    """Calls as a key, as a signed-in person, or as nobody."""

    def __init__(self, url, key=None, *, transport=None, **headers):
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        if key:
            headers["authorization"] = f"Bearer {key}"
        # Loading certificates takes longer than most tests, and plain HTTP needs none.
        super().__init__(base_url=url, headers=headers, timeout=60, verify=url.startswith("https"), transport=transport)
        self.url, self.key = url, key

    @classmethod
    def signed_in(cls, url, email, password):
        client = cls(url)
        client.session = ok(client.post("/v1/session", json={"email": email, "password": password}))
        client.headers["x-csrf-token"] = client.session["csrf_token"]
        return client

    def new_namespace(self, name, **fields):
        return ok(self.post("/v1/namespaces", json={"name": name, **fields}), 201)

    def new_key(self, *namespace_ids, **fields):
        """A client for a new key, with the key's `id` and its first `namespace_id`."""
        bound = {"namespace_ids": list(namespace_ids)} if namespace_ids else {}
        created = ok(self.post("/v1/keys", json={"name": "test", **bound, **fields}), 201)
        client = Client(self.url, created["key"])
        client.id, client.namespace_id = created["id"], next(iter(created["namespace_ids"]), None)
        return client

    def accept(self, content, headers=None, **fields):
        """Adds a memory, without waiting for its job."""
        return ok(self.post("/v1/memories", json={"content": content, **fields}, headers=headers), 202)

    def add(self, content, headers=None, **fields):
        """Adds a memory, waits until it is searchable, and returns its id."""
        accepted = self.accept(content, headers, **fields)
        self.wait(accepted)
        return accepted["memory_id"]

    def add_all(self, memories, headers=None):
        """Like `add`, for texts or bodies, in batches."""
        bodies = [{"content": each} if isinstance(each, str) else each for each in memories]
        accepted = []
        for start in range(0, len(bodies), 100):
            batch = {"memories": bodies[start : start + 100]}
            accepted += ok(self.post("/v1/memories/batch", json=batch, headers=headers), 202)["data"]
        self.wait(*accepted)
        return [each["memory_id"] for each in accepted]

    def job(self, accepted):
        return ok(self.get(f"/v1/ingest/{accepted['job_id']}"))

    def wait(self, *accepted):
        for each in accepted:
            job = eventually(lambda each=each: (job := self.job(each))["terminal"] and job)
            assert job["stage"] == "done", job

    def memory(self, memory_id):
        return ok(self.get(f"/v1/memories/{memory_id}"))

    def search(self, query, **fields):
        return ok(self.post("/v1/memories/search", json={"query": query, **fields}))

    def found(self, query, **fields):
        return [hit["memory_id"] for hit in self.search(query, **fields)["hits"]]

    def listed(self, **params):
        return [row["id"] for row in ok(self.get("/v1/memories", params=params))["data"]]

    def remember(self, content, **fields):
        return ok(self.post("/v1/remember", json={"content": content, **fields}), 201)["id"]

    def recalled(self, query, **params):
        return [row["id"] for row in ok(self.get("/v1/recall", params={"query": query, **params}))["results"]]

    def every_row(self, path, **params):
        page = ok(self.get(path, params=params))
        yield from page["data"]
        if page["next_cursor"]:
            yield from self.every_row(path, **params | {"cursor": page["next_cursor"]})

    def exported(self, **params):
        return list(self.every_row("/v1/memories/export", **params))

    def memory_count(self):
        return sum(row["memory_count"] for row in self.every_row("/v1/namespaces", include="stats"))
