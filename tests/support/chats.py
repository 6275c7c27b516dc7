"""Short ways to store a chat and to read a pack as a model would."""

from testkit.client import ok


def chat(api, day, *turns, **fields):
    """Import one sitting and return its memories' ids. The user's turns start with `> `, the assistant's do not."""
    messages = [
        {
            "role": "user" if turn.startswith("> ") else "assistant",
            "content": turn.removeprefix("> "),
            "occurred_at": f"{day}T09:{minute:02}:00Z",
        }
        for minute, turn in enumerate(turns)
    ]
    body = {"kind": "conversation", "messages": messages, **fields}
    return [
        row["memory_id"] for row in ok(api.post("/v1/ingest", json=body, headers={"x-agentics-run": day}), 202)["data"]
    ]


def get_context(api, **arguments):
    """Return the text of the MCP tool's result."""
    call = {
        "jsonrpc": "2.0",
        "id": 1,
        "method": "tools/call",
        "params": {"name": "get_context", "arguments": arguments},
    }
    response = api.post("/mcp", json=call, headers={"accept": "application/json, text/event-stream"})
    return ok(response)["result"]["content"][0]["text"]
