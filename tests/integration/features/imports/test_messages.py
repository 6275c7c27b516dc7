"""Conversation imports, with messages that the model providers' own SDKs make."""

import base64
import json
from datetime import UTC, datetime

import anthropic.types as claude
import boto3
import pytest
from botocore.stub import Stubber
from google.genai import types as gemini
from langchain_core import messages as langchain
from langchain_core.load import dumpd
from openai.types import chat, responses

from counterfoil_client import Counterfoil
from testkit.client import ok

MARCH = "2024-03-05T10:00:00Z"
EPOCH = 1709632800
PNG = b"\x89PNG\r\n\x1a\n" + bytes(range(256))
GUESS = "Maybe she is diabetic"


def b64(data):
    return base64.b64encode(data).decode()


@pytest.fixture
def memory(api):
    with Counterfoil(api.url, api.key) as client:
        yield client


@pytest.fixture
def send(api):
    def send(*messages):
        body = {"kind": "conversation", "messages": messages}
        return ok(api.post("/v1/ingest", json=body, headers={"x-agentics-run": "chat"}), 202)

    return send


def stored(api, result):
    """Return the memories of a result, which must account for each skipped message."""
    result = result if isinstance(result, dict) else result.model_dump()
    assert [each["error"] for each in result["data"] if "error" in each] == []
    assert set(result["skipped"]) <= {each["message"] for each in result["omitted"]}
    return [api.memory(each["memory_id"]) for each in result["data"]]


def said(api, result):
    return [(row["metadata"]["role"], row["content"]) for row in stored(api, result)]


def reasons(result):
    result = result if isinstance(result, dict) else result.model_dump()
    return [(each["message"], each["reason"]) for each in result["omitted"]]


@pytest.fixture(params=["objects", "snake case with nulls", "aliases"])
def send_objects(request, memory, send):
    """Send pydantic objects through our SDK, or as either of the dumps that programs make."""

    def dump(each):
        if not hasattr(each, "model_dump"):
            return each
        by_alias = request.param == "aliases"
        return each.model_dump(mode="json", by_alias=by_alias, exclude_none=by_alias)

    if request.param == "objects":
        return lambda *messages: memory.import_conversation(messages, run="chat")
    return lambda *messages: send(*map(dump, messages))


def test_openai_chat(api, send_objects):
    def reply(**fields):
        return chat.ChatCompletionMessage(role="assistant", **fields)

    call = {"id": "c", "type": "function", "function": {"name": "rooms", "arguments": "{}"}}
    choices = [{"index": 0, "finish_reason": "stop", "message": reply(content=text)} for text in ("Booked", "Done")]
    note = {"filename": "note.txt", "file_data": f"data:text/plain;base64,{b64('Café at six'.encode())}"}
    result = send_objects(
        chat.ChatCompletionUserMessageParam(role="user", name="Mina", content=[{"type": "file", "file": note}]),
        reply(tool_calls=[call]),
        chat.ChatCompletionToolMessageParam(role="tool", tool_call_id="c", content=[{"type": "text", "text": "Free"}]),
        reply(refusal="I cannot do that"),
        reply(audio={"id": "a", "data": b64(PNG), "expires_at": 1, "transcript": "Good morning"}),
        reply(content="Here is the menu", reasoning_content=GUESS),
        chat.ChatCompletion(id="cmpl-1", object="chat.completion", created=EPOCH, model="m", choices=choices),
    )
    assert said(api, result) == [
        ("user", "Café at six"),
        ("tool", "Free"),
        *(("assistant", text) for text in ("I cannot do that", "Good morning", "Here is the menu", "Booked")),
    ]
    assert reasons(result) == [(1, "tool_call"), (5, "reasoning"), (6, "alternative")]
    first, *_, last = stored(api, result)
    assert (first["speaker"], last["occurred_at"], last["metadata"]["message_id"]) == ("Mina", MARCH, "cmpl-1")


def test_openai_responses(api, send_objects):
    summary = [{"type": "summary_text", "text": GUESS}]
    reasoning = responses.ResponseReasoningItem(id="rs", type="reasoning", summary=summary)
    parts = [{"type": "output_text", "text": "In Ghent", "annotations": []}, {"type": "refusal", "refusal": "No more"}]
    reply = responses.ResponseOutputMessage(id="m", type="message", role="assistant", status="completed", content=parts)
    settings = {"model": "m", "parallel_tool_calls": True, "tool_choice": "auto", "tools": []}
    result = send_objects(
        responses.EasyInputMessage(role="user", content=[{"type": "input_text", "text": "Where is it?"}]),
        reasoning,
        responses.ResponseFunctionToolCall(type="function_call", call_id="c", name="track", arguments='{"id": 77}'),
        responses.ResponseFunctionToolCallOutputItem(
            id="o", type="function_call_output", call_id="c", status="completed", output="Parcel 77 is in Ghent"
        ),
        responses.response_output_item.McpCall(
            id="p", type="mcp_call", name="depot", server_label="s", arguments="{}", output="Opens at nine"
        ),
        responses.ResponseFileSearchToolCall(
            id="f", type="file_search_call", queries=["q"], status="completed", results=[{"text": "Gate B", "score": 1}]
        ),
        responses.ResponseCodeInterpreterToolCall(
            id="i",
            type="code_interpreter_call",
            container_id="k",
            status="completed",
            outputs=[{"type": "logs", "logs": "42"}],
        ),
        reply,
        responses.Response(id="r", object="response", created_at=EPOCH, output=[reasoning, reply], **settings),
    )
    assert said(api, result) == [
        ("user", "Where is it?"),
        *(("tool", text) for text in ("Parcel 77 is in Ghent", "Opens at nine", "Gate B", "42")),
        *[("assistant", "In Ghent\nNo more")] * 2,
    ]
    assert reasons(result) == [(1, "reasoning"), (2, "tool_call"), (8, "reasoning")]
    assert stored(api, result)[-1]["occurred_at"] == MARCH


def test_anthropic(api, send_objects):
    page = claude.WebSearchResultBlock(
        type="web_search_result", title="Inns", url="https://inns.example", encrypted_content="c2VjcmV0"
    )
    blocks = [
        claude.ThinkingBlock(type="thinking", thinking=GUESS, signature="s"),
        claude.RedactedThinkingBlock(type="redacted_thinking", data="abc"),
        claude.TextBlock(type="text", text="Let me look"),
        claude.WebSearchToolResultBlock(type="web_search_tool_result", tool_use_id="w", content=[page]),
        claude.ToolUseBlock(type="tool_use", id="t", name="rooms", input={"floor": "first"}),
    ]
    usage = claude.Usage(input_tokens=1, output_tokens=1)
    picture = claude.ImageBlockParam(
        type="image", source={"type": "base64", "media_type": "image/png", "data": b64(PNG)}
    )
    answer = [
        claude.ToolResultBlockParam(
            type="tool_result", tool_use_id="t", content=[{"type": "text", "text": "Room 14 is free"}, picture]
        ),
        claude.TextBlockParam(type="text", text="Take it"),
        claude.DocumentBlockParam(
            type="document", source={"type": "text", "media_type": "text/plain", "data": "No pets"}
        ),
        claude.DocumentBlockParam(
            type="document", source={"type": "base64", "media_type": "application/pdf", "data": b64(b"%PDF-1.4")}
        ),
    ]
    result = send_objects(
        claude.Message(id="msg_1", type="message", role="assistant", model="m", content=blocks, usage=usage),
        {"role": "user", "content": answer},
    )
    assert said(api, result) == [
        ("assistant", "Let me look"),
        ("tool", '{"title": "Inns", "type": "web_search_result", "url": "https://inns.example"}'),
        ("tool", "Room 14 is free"),
        ("user", "Take it\nNo pets"),
    ]
    assert reasons(result) == [(0, "reasoning"), (0, "tool_call"), (1, "media"), (1, "file")]


def test_gemini(api, send_objects):
    part = gemini.Part
    reply = gemini.ModelContent([part(text=GUESS, thought=True), part(text="Take a coat", thought_signature=b"\xff")])
    result = send_objects(
        gemini.Content(parts=[part(text="Is it cold?"), part.from_bytes(data=PNG, mime_type="image/png")]),
        gemini.UserContent([part.from_bytes(data="Zürich???>>>".encode(), mime_type="text/plain")]),
        gemini.ModelContent([part.from_function_call(name="weather", args={"city": "Zürich"})]),
        gemini.UserContent([part.from_function_response(name="weather", response={"cityName": "Zürich", "low": -2})]),
        gemini.ModelContent([part.from_code_execution_result(outcome="OUTCOME_OK", output="28.4")]),
        gemini.GenerateContentResponse(
            candidates=[gemini.Candidate(content=reply)],
            create_time=datetime.fromtimestamp(EPOCH, UTC),
            response_id="r",
        ),
    )
    assert said(api, result) == [
        ("user", "Is it cold?"),
        ("user", "Zürich???>>>"),
        ("tool", '{"cityName": "Zürich", "low": -2}'),
        ("tool", "28.4"),
        ("assistant", "Take a coat"),
    ]
    assert reasons(result) == [(0, "media"), (2, "tool_call"), (5, "reasoning")]
    rows = stored(api, result)
    assert (rows[2]["speaker"], rows[4]["occurred_at"], rows[4]["metadata"]["message_id"]) == ("weather", MARCH, "r")


def test_bedrock_converse(api, memory):
    asked = [
        {"guardContent": {"text": {"text": "Any room?"}}},
        {"image": {"format": "png", "source": {"bytes": PNG}}},
        {"document": {"format": "csv", "name": "guests", "source": {"bytes": b"guest,nights\nMina,2"}}},
        {"cachePoint": {"type": "default"}},
    ]
    results = [{"json": {"room": 14}}, {"text": "Sea view"}]
    messages = [
        {"role": "user", "content": asked},
        {"role": "assistant", "content": [{"toolUse": {"toolUseId": "t", "name": "rooms", "input": {}}}]},
        {"role": "user", "content": [{"toolResult": {"toolUseId": "t", "content": results, "status": "success"}}]},
    ]
    replied = [
        {"reasoningContent": {"reasoningText": {"text": GUESS}}},
        {"reasoningContent": {"redactedContent": b"\xff"}},
        {"text": f"<thinking>{GUESS}</thinking> Yes."},
        {"citationsContent": {"content": [{"text": "Room 14."}]}},
    ]
    response = {
        "output": {"message": {"role": "assistant", "content": replied}},
        "stopReason": "end_turn",
        "usage": {"inputTokens": 1, "outputTokens": 1, "totalTokens": 2},
        "metrics": {"latencyMs": 1},
    }
    # The stubber checks both directions against Bedrock's own schema, and sends nothing.
    bedrock = boto3.client(
        "bedrock-runtime", "us-east-1", endpoint_url=api.url, aws_access_key_id="test", aws_secret_access_key="test"
    )
    with Stubber(bedrock) as stubber:
        stubber.add_response("converse", response)
        messages.append(bedrock.converse(modelId="m", messages=messages))
    assert said(api, memory.ingest("conversation", messages=messages, run="chat")) == [
        ("user", "Any room?\nguest,nights\nMina,2"),
        ("tool", '{"room": 14}\nSea view'),
        ("assistant", "Yes.\nRoom 14."),
    ]


@pytest.mark.parametrize(
    "convert",
    [lambda each: each, lambda each: each.model_dump(), langchain.message_to_dict, dumpd],
    ids=["objects", "model_dump", "messages_to_dict", "dumpd"],
)
def test_langchain(api, memory, convert):
    blocks = [langchain.content.create_reasoning_block(GUESS), langchain.content.create_text_block("Here is the menu")]
    messages = [
        langchain.SystemMessage("Be brief"),
        langchain.HumanMessage("I keep bees", name="Mina", id="h1", additional_kwargs={"timestamp": MARCH}),
        langchain.AIMessage("", tool_calls=[{"name": "hives", "args": {}, "id": "c"}]),
        langchain.ToolMessage([{"text": "Hive 2", "frames": 9}], tool_call_id="c", name="hives", artifact=object()),
        langchain.AIMessage(content_blocks=blocks),
        langchain.AIMessageChunk("Enjoy", additional_kwargs={"reasoning_content": GUESS}),
        langchain.ChatMessage("Too long", role="critic"),
        langchain.HumanMessage(content_blocks=[langchain.content.create_plaintext_block("Two jars")]),
    ]
    result = memory.import_conversation([*map(convert, messages), ("human", "Thanks")], run="chat")
    assert said(api, result) == [
        ("system", "Be brief"),
        ("user", "I keep bees"),
        ("tool", '{"text": "Hive 2", "frames": 9}'),
        ("assistant", "Here is the menu"),
        ("assistant", "Enjoy"),
        ("critic", "Too long"),
        ("user", "Two jars"),
        ("user", "Thanks"),
    ]
    assert reasons(result) == [(2, "tool_call"), (4, "reasoning"), (5, "reasoning")]
    human = stored(api, result)[1]
    assert (human["speaker"], human["metadata"]["message_id"], human["occurred_at"]) == ("Mina", "h1", MARCH)


def test_parts_without_content_and_a_single_part(api, send):
    result = send(
        {"role": "user", "parts": [{"type": "text", "text": "I am allergic to walnuts"}]},
        {"role": "user", "content": {"type": "image_url", "image_url": {"url": "https://pictures.example/bee.png"}}},
        {"role": "user", "content": {"type": "text", "text": "I keep bees"}},
        {"role": "user", "content": "Said once", "parts": [{"type": "text", "text": "Said once"}]},
        {"role": "user", "content": "", "parts": ["In the parts"]},
    )
    assert [text for _, text in said(api, result)] == [
        "I am allergic to walnuts",
        "I keep bees",
        "Said once",
        "In the parts",
    ]
    assert (result["skipped"], result["positions"], reasons(result)) == ([1], [0, 2, 3, 4], [(1, "media")])


def test_a_message_keeps_its_own_time(api, send):
    names = ("occurred_at", "timestamp", "created_at", "createdAt", "create_time")
    times = [{name: value} for name in names for value in (MARCH, EPOCH, EPOCH * 1000.0)]
    times += [{"metadata": {"createdAt": EPOCH * 1000}}, {"timestamp": None, "created_at": MARCH}]
    result = send(*({"role": "user", "content": "Hello"} | each for each in times))
    assert [row["occurred_at"] for row in stored(api, result)] == [MARCH] * len(times)
    (wrong,) = send({"role": "user", "content": "Hello", "timestamp": "teatime"})["data"]
    assert wrong["error"]["message"].startswith("timestamp:")


def test_only_a_models_leading_think_block_is_reasoning(api, send):
    quoted = "Use a tag:\n```\n</think>\n```"
    replies = [f" <think>\n{GUESS}\n</think>\n\nSoup", f"{GUESS}\n</think>\nSalad", f"<think>{GUESS}", quoted]
    result = send(
        *({"role": "assistant", "content": each} for each in replies),
        {"role": "user", "content": "<think>Mine</think>"},
    )
    assert [text for _, text in said(api, result)] == ["Soup", "Salad", quoted, "<think>Mine</think>"]
    assert reasons(result) == [(place, "reasoning") for place in range(3)]


def test_text_in_an_unknown_place_is_stored_or_an_error(api, send):
    result = send(
        {"role": "user", "content": [{"type": "memo", "text": "Kept"}, {"type": "poll", "question": "Tea?"}]},
        {"role": "user", "body": "Where nobody looks"},
        {"role": "user", "content": [{"type": "file", "mediaType": "text/plain", "data": {"0": 104}}]},
        {"role": "user", "content": [{"type": "divider", "id": "d1"}]},
    )
    kept, *errors = result["data"]
    assert api.memory(kept["memory_id"])["content"] == "Kept"
    for each, cause in zip(errors, ("'poll' holds text in `question`", "`body`", "not base64"), strict=True):
        assert (each["error"]["code"], cause in each["error"]["message"]) == ("unknown_part", True)
    assert (result["positions"], reasons(result)) == ([0, 0, 1, 2], [(3, "no_text")])


def test_a_tools_json_is_kept_whole_though_it_looks_like_parts(api, send):
    rows = [
        {"type": "video", "caption": "Bees"},
        {"type": "message", "user": "Ivo", "text": "Hi"},
        {"type": "phone_call"},
    ]
    [(_, text)] = said(api, send({"role": "tool", "content": rows}))
    assert list(map(json.loads, text.splitlines())) == rows


def test_a_tools_result_is_not_the_users_and_is_stored_once(api, memory):
    parts = [{"type": "tool_result", "tool_use_id": "t", "content": "Room 14"}, {"type": "text", "text": "Take it"}]
    messages = [{"id": place, "role": "user", "name": "Mina", "content": parts} for place in range(101)]
    first = memory.import_conversation([*messages, {"role": "user"}], run="chat")
    assert (first.positions, first.skipped) == (sorted([*range(101)] * 2), [101])
    again = memory.import_conversation(messages[-1:], run="chat")
    assert [(each.duplicate, each.memory_id) for each in again.data] == [
        (True, each.memory_id) for each in first.data[-2:]
    ]
    assert [(row["metadata"]["role"], row["speaker"]) for row in stored(api, again)] == [
        ("tool", None),
        ("user", "Mina"),
    ]


def test_a_message_of_one_user_is_not_stored_for_all(api, memory):
    messages = [
        {"role": "user", "content": "Hi"} | each for each in ({"scope": "ada"}, {"userId": 7}, {"scope": "bob"})
    ]
    unscoped = memory.import_conversation(messages, run="chat")
    assert [each.error.details["field"] for each in unscoped.data] == ["scope", "user_id", "scope"]
    memory.import_conversation(messages, run="chat", scope="ada")
    assert [row["scope"] for row in api.exported()] == ["ada", "ada"]


def test_a_documents_title_and_a_tools_output_are_read_without_their_wrapping(api, send):
    document = {
        "type": "document",
        "title": "Lease",
        "context": "Signed",
        "source": {"type": "text", "data": "No pets"},
    }
    result = send(
        {"role": "user", "content": [document]},
        {"role": "tool", "content": [{"type": "tool-result", "input": {"floor": "first"}, "output": "Room 14"}]},
        {"role": "function", "parts": [{"functionResponse": {"response": {"low": 2}}, "thoughtSignature": "abc"}]},
    )
    assert said(api, result) == [("user", "Lease\nSigned\nNo pets"), ("tool", "Room 14"), ("tool", '{"low": 2}')]


def test_a_message_of_too_many_parts_is_an_error(send):
    (wrong,) = send({"role": "user", "content": ["a"] * 1001})["data"]
    assert "over 1000 parts" in wrong["error"]["message"]
