from testkit.client import ok

LAMBDA_LIMIT = 6 * 1024 * 1024


def test_an_export_page_ends_before_lambdas_limit(api):
    texts = [str(number) + "x" * (1024 * 1024 - 1) for number in range(7)]
    for text in texts:
        api.accept(text)
    page = api.get("/v1/memories/export")
    assert 1 < len(ok(page)["data"]) < 7
    assert len(page.content) < LAMBDA_LIMIT
    assert [row["content"] for row in api.exported()] == texts


def test_a_list_page_ends_before_lambdas_limit(server, api):
    batch = [{"content": f"note {number}", "metadata": {"k": "x" * 65_000}} for number in range(100)]
    ok(api.post("/v1/memories/batch", json={"memories": batch}), 202)
    server.drain()
    assert len(api.get("/v1/memories?limit=100").content) < LAMBDA_LIMIT * 0.75
    assert len(list(api.every_row("/v1/memories", limit=100))) == 100


def test_a_body_over_8_mib_is_refused_in_the_envelope(api):
    answer = ok(api.post("/v1/memories", content=b" " * (8 * 1024 * 1024 + 1)), 413)
    assert answer["error"]["code"] == "body_too_large"
