// tests/e2e/sdk/test_installed.py runs this against a real server, with messages that the Vercel AI SDK makes.

import assert from "node:assert/strict";
import { test } from "node:test";
import { convertToModelMessages, type ModelMessage, type UIMessage, validateUIMessages } from "ai";
import * as sdk from "counterfoil-client";

const memory = new sdk.Counterfoil();

async function stored({ data }: sdk.api.ConversationAccepted) {
  return Promise.all(
    data.map((each) => memory.getMemory("error" in each ? assert.fail(each.error.message) : each.memory_id)),
  );
}

const said = async (result: sdk.api.ConversationAccepted) =>
  (await stored(result)).map((row) => `${row.metadata.role}: ${row.content}`);

const chat: UIMessage[] = await validateUIMessages({
  messages: [
    {
      id: "u1",
      role: "user",
      metadata: { createdAt: Date.UTC(2024, 2, 5, 10) },
      parts: [
        { type: "text", text: "Any room?" },
        { type: "file", mediaType: "text/plain", url: `data:text/plain;base64,${btoa("Two nights")}` },
        { type: "file", mediaType: "image/png", url: "data:image/png;base64,AAAA" },
      ],
    },
    {
      id: "a1",
      role: "assistant",
      parts: [
        { type: "step-start" },
        { type: "reasoning", text: "Maybe she is diabetic" },
        { type: "tool-rooms", toolCallId: "c1", state: "output-available", input: {}, output: { freeRoom: 14 } },
        {
          type: "dynamic-tool",
          toolName: "pay",
          toolCallId: "c2",
          state: "output-error",
          input: {},
          errorText: "Declined",
        },
        { type: "step-start" },
        { type: "text", text: "Room 14 is free" },
      ],
    },
  ],
});
const expected = ["user: Any room?\nTwo nights", 'tool: {"freeRoom": 14}\nDeclined', "assistant: Room 14 is free"];

test("UIMessages", async () => {
  const result = await memory.importConversation(chat, { run: "ui", wait: true });
  assert.deepEqual(await said(result), expected);
  assert.deepEqual(result.omitted, [
    { message: 0, reason: "media" },
    { message: 1, reason: "reasoning" },
  ]);
  assert.equal((await stored(result))[0].occurred_at, "2024-03-05T10:00:00Z");
  const again = await memory.importConversation(chat, { run: "ui" });
  assert.ok(again.data.every((each) => "duplicate" in each && each.duplicate));
});

test("ModelMessages", async () => {
  const result = await memory.importConversation(await convertToModelMessages(chat), { run: "model" });
  assert.deepEqual(await said(result), expected);
  assert.deepEqual(result.skipped, [1]);
});

test("files as bytes, in a chat of several requests", async () => {
  const bytes = new TextEncoder().encode("Café at six");
  const files = [bytes, Buffer.from(bytes), bytes.buffer].map(
    (data): ModelMessage => ({ role: "user", content: [{ type: "file", mediaType: "text/plain", data }] }),
  );
  const blanks = Array<ModelMessage>(100).fill({ role: "assistant", content: "" });
  const result = await memory.importConversation([...blanks, ...files], { run: "bytes", idempotency_key: "bytes" });
  assert.deepEqual(await said(result), Array(3).fill("user: Café at six"));
  assert.deepEqual(result.positions, [100, 101, 102]);
});
