"""Fuzzes the parsers that Counterfoil wrote. Each gives a result that holds a property, or one of our own refusals."""

import base64
import zlib
from contextlib import suppress
from datetime import UTC, datetime

import hypothesis
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from hypothesis import HealthCheck, Phase
from hypothesis import strategies as st
from pydantic import TypeAdapter, ValidationError

from counterfoil.domain.errors import Invalid
from counterfoil.domain.filters import like, metadata_clauses, metadata_tags, tag
from counterfoil.domain.identity import TokenPrefix, new_token, parse_token
from counterfoil.domain.patterns import NonEmptyPattern, PatternSubject
from counterfoil.domain.schemas import Instant
from counterfoil.domain.text import terms
from counterfoil.entrypoints.http.compat.agentics.search import Filters
from counterfoil.features.receipts.notes import sign_checkpoint
from counterfoil.features.search.dates import times_in
from counterfoil.ports.table import Key, storable
from counterfoil.redaction import MARKER
from counterfoil.redaction.metadata import redact_json
from counterfoil.redaction.text import redact_text
from counterfoil.storage.pagination import decode_cursor, encode_cursor
from counterfoil_client.verifier import NoteError
from counterfoil_client.verifier.notes import Checkpoint, VerifierKey, open_checkpoint
from tests.soak.outcome import Outcome

PARSERS = {}


def fuzzed(*strategies):
    def register(check):
        PARSERS[check.__name__] = (check, st.tuples(*strategies))
        return check

    return register


def made_of(*pieces):
    """Text from the grammar's own pieces and from anything else, since plain noise rarely gets far."""
    return st.lists(st.sampled_from(pieces) | st.text(max_size=3) | st.integers(0, 10_000).map(str), max_size=14).map(
        "".join
    )


@st.composite
def damaged(draw, text):
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, len(text)))
        end = start + draw(st.integers(0, 4))
        text = (
            text[:start] + draw(st.text(max_size=2) | st.sampled_from(["\n", "\n\n", " ", "+", "=", "—"])) + text[end:]
        )
    return text


_QUERIES = made_of(" ", " ", '"', "“", "-", " OR ", "or", "the", "pumps", "東京都", "é", "*", "(", "\\", "\0")
_KEYS = st.sampled_from(["a", "b", "a.b", ""])
_SCALARS = (
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | st.text(max_size=4)
)
_OPERATORS = st.sampled_from(["in", "ne", "gt", "gte", "lt", "lte", "exists", "unknown"])
_JSON = st.recursive(
    _SCALARS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(_KEYS | _OPERATORS, inner, max_size=3),
    max_leaves=6,
)
_OBJECTS = st.dictionaries(_KEYS, _JSON, max_size=3)
_SENSITIVE = made_of(
    *("ada", "@", "example.com", ".", " ", "-", "\n", "+1 415 555 ", "0132", "4111 1111 1111 ", "1111", "４１１１"),
    *("DE89 3704 0044 0532 0130 00", "password", "=", ": ", "Bearer ", "sk-", "a1B2c3D4e5F6g7H8i9J0", "\u200b", MARKER),
    *("-----BEGIN PRIVATE KEY-----", "https://ada:hunter22@", "phone", '"'),
)
_PATTERN = TypeAdapter(NonEmptyPattern)
_INSTANT = TypeAdapter(Instant)


class _Signer:
    key = Ed25519PrivateKey.from_private_bytes(bytes(32))
    sign = staticmethod(key.sign)
    public_key = staticmethod(key.public_key().public_bytes_raw)


_CHECKPOINT = Checkpoint("example.com/log", 12, bytes(range(32)))
_VERIFIER = VerifierKey(_CHECKPOINT.origin, _Signer.public_key())
_TOKEN = new_token(TokenPrefix.API_KEY, "0" * 32).text[:29] + "a" * 38


@fuzzed(_QUERIES, _QUERIES)
def list_query(q, text):
    query = terms.parse_text_query(q)
    query.matches(text)
    for phrases in query.alternatives:
        assert phrases
        assert all(term and " " not in term and '"' not in term for phrase in phrases for term in phrase.terms)
    if '"' not in q and "“" not in q and query.matches(text):
        assert terms.parse_text_query(f"{q} OR unrelated").matches(text)


@fuzzed(st.text(min_size=1, max_size=60), st.data())
def cursor(place, data):
    sound = encode_cursor("memories", place)
    assert decode_cursor("memories", sound) == place
    raw = data.draw(st.binary(max_size=60))
    forged = base64.urlsafe_b64encode(zlib.crc32(b"memories" + raw).to_bytes(4) + raw).decode()
    for given in (data.draw(damaged(sound)), forged):
        with suppress(Invalid):
            read = decode_cursor("memories", given)
            assert read is None or storable(Key("partition", read))
            assert given is forged or read in (None, place)


@fuzzed(st.dictionaries(st.sampled_from(["metadata", "since", "scope", "unknown"]), _JSON | _OBJECTS), _OBJECTS)
def filters(given, metadata):
    with suppress(ValidationError):
        for clause in metadata_clauses(Filters.model_validate(given).metadata):
            clause.holds(frozenset(metadata_tags(metadata)))


@fuzzed(*[st.integers(-(10**30), 10**30) | st.floats(-1e15, 1e15)] * 2, st.text(max_size=4), st.text(max_size=4))
def comparisons(number, numeric_bound, text, text_bound):
    """Against Python's own operators."""
    for value, bound in ((number, numeric_bound), (text, text_bound)):
        expected = {"gt": value > bound, "gte": value >= bound, "lt": value < bound, "lte": value <= bound}
        for operator, holds in (expected | {"ne": value != bound}).items():
            clauses = metadata_clauses(Filters.model_validate({"metadata": {"a": {operator: bound}}}).metadata)
            assert all(clause.holds(frozenset(metadata_tags({"a": value}))) for clause in clauses) == holds


@fuzzed(
    st.dictionaries(st.sampled_from(["q", "path", "scope", "metadata"]), _QUERIES | _OBJECTS | _JSON),
    _QUERIES,
    _OBJECTS,
)
def patterns(given, text, metadata):
    try:
        pattern = _PATTERN.validate_python(given)
    except ValidationError:
        return
    candidate = PatternSubject("0" * 32, "namespace", {"path": text}, metadata, text)
    assert _PATTERN.validate_python(pattern.as_given()).matches(candidate) == pattern.matches(candidate)


@fuzzed(st.text("ab/%_.*", max_size=8), st.text("ab/%_.*", max_size=8))
def wildcards(pattern, path):
    """Against the plainest matcher there is."""

    def matches(pattern, path):
        if pattern.startswith("%"):
            return any(matches(pattern[1:], path[at:]) for at in range(len(path) + 1))
        return pattern[:1] == path[:1] and (not pattern or matches(pattern[1:], path[1:]))

    assert like("path", pattern).holds(frozenset([tag("path", path)])) == matches(pattern, path)


@fuzzed(
    made_of(
        *(
            " ",
            " ",
            "-",
            "/",
            "in ",
            "last ",
            "past ",
            "next ",
            "on ",
            " of ",
            "may ",
            "february ",
            "29 ",
            "31st ",
            "2024",
        ),
        *(
            " days ago",
            " years ago",
            "weekend",
            "month",
            "friday",
            "yesterday",
            "年",
            "月",
            "日",
            "先週",
            "１２",
            "٣",
            "999",
        ),
    ),
    st.datetimes(datetime(2, 1, 1), datetime(9998, 12, 31), timezones=st.timezones()),  # noqa: DTZ001
)
def dates_in_questions(question, now):
    times = times_in(question, now)
    for period in (*times.named, *times.near):
        assert period.start.timestamp() <= period.end.timestamp()


@fuzzed(st.sampled_from(["2027-01-15T09:30:00.5+09:00", "0002-01-01T00:00:00+23:59", "9998-12-31"]).flatmap(damaged))
def instants(text):
    with suppress(ValidationError):
        moment = _INSTANT.validate_python(text)
        assert moment.tzinfo == UTC
        assert _INSTANT.validate_python(moment.isoformat()) == moment


@fuzzed(damaged(sign_checkpoint(_CHECKPOINT, _Signer)), damaged(str(_VERIFIER)), damaged(_CHECKPOINT.text))
def signed_notes(note, key, checkpoint):
    with suppress(NoteError):
        assert open_checkpoint(note, _VERIFIER) == _CHECKPOINT
    with suppress(NoteError):
        assert VerifierKey.parse(key) == _VERIFIER
    with suppress(NoteError):
        read = Checkpoint.parse(checkpoint)
        assert Checkpoint.parse(read.text) == read


@fuzzed(damaged(_TOKEN))
def credentials(text):
    token = parse_token(text)
    assert token is None or (token.text == text and len(token.workspace_id) == len(token.id) == 36)


@fuzzed(_SENSITIVE, _SENSITIVE, _JSON)
def redaction(text, key, nested):
    once = redact_text(text)
    assert (once.value != text) == bool(once.kinds)
    assert redact_text(once.value).value == once.value
    assert "ada@example.com" not in redact_text(f"{key} ada@example.com {text}").value
    cleaned = redact_json({key: text, "other": nested, "password": [text]}).value
    assert redact_json(cleaned).value == cleaned


def run(examples=10_000, only="all", seed=1):
    outcome = Outcome()
    for name in PARSERS if only == "all" else only.split(","):
        check, inputs = PARSERS[name]
        tried = []

        @hypothesis.seed(seed)
        @hypothesis.settings(
            max_examples=examples,
            deadline=None,
            database=None,
            phases=[Phase.generate, Phase.shrink],
            suppress_health_check=list(HealthCheck),
            report_multiple_bugs=False,
        )
        @hypothesis.given(inputs)
        def fuzz(arguments):
            tried.append(None)  # noqa: B023
            check(*arguments)  # noqa: B023

        try:
            fuzz()
        except Exception as error:
            outcome.expect(False, f"{name}: {error!r} {' '.join(' '.join(getattr(error, '__notes__', ())).split())}")
        outcome.figures[name] = f"{len(tried)} inputs"
    return outcome
