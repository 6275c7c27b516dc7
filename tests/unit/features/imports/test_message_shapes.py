"""Whatever JSON is sent as a message, it is read or rejected, and never crashes the request."""

from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import ValidationError

from counterfoil.features.imports.message_parts import Piece, Text
from counterfoil.features.imports.messages import Message

NAMES = """type role content parts text value data source file output result response results message kwargs lc id name
choices candidates object author audio metadata state toolInvocation toolInvocations attachments toolResult document
inlineData functionResponse mediaType format url reason timestamp additional_kwargs json"""
WORDS = """user assistant tool ai text file document tool_result tool-x tool-invocation mcp_call data-x search_result
response execution-denied json message text/plain data:text/plain,a aGk= <think>"""
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(0, 2) | st.sampled_from(["", *WORDS.split()]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(NAMES.split()), inner, max_size=5),
)
OBJECTS = st.dictionaries(st.sampled_from(NAMES.split()), VALUES, max_size=4)


@settings(max_examples=300, deadline=None)
@given(OBJECTS, OBJECTS, st.sampled_from(WORDS.split()), st.sampled_from(["user", "tool", None]))
def test_any_json_is_read_or_rejected(message, part, kind, role):
    with suppress(ValidationError):
        pieces = Message.model_validate({"role": role, "content": [part, part | {"type": kind}]} | message).content
        assert all(isinstance(piece, Piece) for piece in pieces)
        assert all(isinstance(piece.text, str) for piece in pieces if isinstance(piece, Text))
