import re

import httpx
import pytest

from testkit.client import Client, refused


@pytest.fixture
def browser(access):
    with Client(access.url) as client:
        yield client


def test_the_console_is_served_whole_under_a_strict_policy_in_under_300_kb(browser):
    page = browser.get("/console/")
    assert (page.status_code, page.headers["content-type"]) == (200, "text/html; charset=utf-8")
    policy = dict(part.split(" ", 1) for part in page.headers["content-security-policy"].split("; "))
    assert policy["default-src"] == policy["frame-ancestors"] == "'none'"
    assert policy["script-src"] == policy["style-src"] == "'self'"
    assert "*" not in page.headers["content-security-policy"]

    files = [browser.get(page.url.join(link)) for link in re.findall(r'(?:src|href)="([^"]+)"', page.text)]
    [styles] = [each for each in files if each.url.path.endswith(".css")]
    linked = [browser.get(styles.url.join(link)) for link in re.findall(r"url\(([^)]+)\)", styles.text)]
    assert {each.content[:4] for each in linked if each.url.path.endswith(".woff2")} == {b"wOF2"}
    for each in (*files, *linked):
        assert str(each.url).startswith(str(page.url))
        assert each.status_code == 200
        assert "immutable" in each.headers["cache-control"]
    assert sum(each.num_bytes_downloaded for each in (page, *files, *linked)) < 300_000


def test_an_address_without_the_slash_leads_to_the_console(browser):
    sent_on = browser.get("/console")
    assert sent_on.url.join(sent_on.headers["location"]) == httpx.URL(f"{browser.url}/console/")


def test_a_file_that_the_console_lacks_is_not_found(browser):
    refused(browser.get("/console/settings.py"), 404, "not_found")
