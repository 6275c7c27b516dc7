"""Names that are more than a word, and the times that a question names, in searches and lists."""


def test_an_address_finds_its_own_device(api):
    devices = {"printer": "10.0.4.17", "camera": "10.0.17.4", "router": "10.4.0.17"}
    ids = api.add_all(f"The {name} is at {address}" for name, address in devices.items())
    assert [api.found(address)[0] for address in devices.values()] == ids


def test_an_address_in_a_longer_note_beats_a_short_note_with_the_same_numbers(api):
    nas, _ = api.add_all(["NAS is nas.lab.example.org at 192.168.1.20", "Pi-hole is at 192.168.20.1"])
    assert api.found("192.168.1.20")[0] == nas


def test_a_version_is_found_with_or_without_its_v(api):
    pinned, other, _ = api.add_all(["The parser is pinned to v3.14.2", "The linter is 2.14.3", "The bundler is 3.2.14"])
    assert (api.listed(q="3.14.2"), api.listed(q="v2.14.3")) == ([pinned], [other])
    assert (api.found("3.14.2")[0], api.found("v2.14.3")[0]) == (pinned, other)


def test_a_camel_case_name_is_found_by_its_words(api):
    name, *_ = api.add_all(
        ["resolveShippingQuote retries twice", "Shipping is free on Mondays", "The quote was too high"]
    )
    assert api.found("resolve shipping quote")[0] == api.found("resolveShippingQuote")[0] == name
    assert api.listed(q='"shipping quote"') == api.listed(q="resolveshippingquote") == [name]


def test_languages_named_c_are_told_apart(api):
    languages = {"Noor": "C#", "Ivo": "C++", "Pia": "C"}
    ids = api.add_all(f"{name} writes {language}" for name, language in languages.items())
    assert [api.found(f"Who writes {language}?")[0] for language in languages.values()] == ids
    assert [api.listed(q=language) for language in languages.values()] == [[each] for each in ids]


def test_quarters_are_dates(api):
    shipped = {"02": "the importer", "05": "dark mode", "08": "the billing page"}
    _, may, august = api.add_all(
        {"content": f"We shipped {what}", "occurred_at": f"2025-{at}-15T10:00Z"} for at, what in shipped.items()
    )
    assert api.found("What did we ship in Q2 2025?")[0] == may
    assert api.found("What did we ship last quarter?", reference_time="2025-11-12T09:00Z")[0] == august


def test_before_and_after_a_date_are_not_in_it(api):
    redis, kafka = api.add_all(
        [
            {"content": "We use Redis for the queue", "occurred_at": "2023-06-10T10:00Z"},
            {"content": "We use Kafka for the queue", "occurred_at": "2025-03-14T10:00Z"},
        ]
    )
    expected = {"before March 2025": redis, "until March 2025": redis, "after 2023": kafka, "after March 2025": kafka}
    assert {when: api.found(f"What did we use for the queue {when}?")[0] for when in expected} == expected
