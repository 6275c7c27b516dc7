import { expect, type Workspace } from "./fixtures.ts";

const daysAgo = (days: number) => new Date(Date.now() - days * 86_400_000).toISOString();

const TOLD: [string, number][] = [
  ["Ada: I always want an aisle seat on flights over three hours.", 6],
  ["Ada: Book the Lisbon flight for the morning, I present at four.", 5],
  ["Ada: No more overnight trains. I never sleep on them.", 19],
  ["Ada: A quiet hotel near the venue matters more than breakfast.", 34],
];

/** Something for every page to show. */
export async function fill({ key, owner }: Workspace, receiver: string) {
  const concierge = key.as("Concierge");
  await owner.ok("POST", "/v1/namespaces", { name: "Policies", require_scope: true });
  await owner.ok("POST", "/v1/members", { email: "finance@example.com", role: "viewer" });
  await owner.ok("POST", "/v1/keys", { name: "Reporting", scopes: ["memory.read"] });
  const agent = await owner.ok("POST", "/v1/agents", { name: "Expenses" });
  const hook = { name: "Trip planner", webhook_url: receiver, pattern: { q: "flight OR hotel" } };
  const webhook = await owner.as(agent.id).ok("POST", "/v1/webhooks", hook);

  const old = await key.as("Expenses").remember("The 2024 mileage rate was 45p a mile.", { path: "policy/expenses" });
  const older = await key.as("Expenses").remember("Taxi receipts go to the finance tray on floor two.");
  await key.remember("Flights over six hours may be booked in premium economy.", { source: "travel-policy.pdf" });
  await concierge.remember("Grace takes the window seat and a vegetarian meal.", { scope: "grace" });
  const ids = [];
  for (const [content, days] of TOLD) {
    ids.push(
      await concierge.remember(content, { scope: "ada", occurred_at: daysAgo(days), metadata: { channel: "chat" } }),
    );
  }
  const edit = { content: "Ada: I always want an aisle seat on flights over two hours." };
  const edited = await concierge.ok("PATCH", `/v1/memories/${ids[0]}`, edit);

  const rules = [
    { match: { q: "passport OR visa" }, action: "ask" },
    { match: { path: "payroll/%" }, action: "deny" },
  ];
  await owner.ok("PATCH", "/v1/workspace", { write_rules: rules, limits: { monthly_actions: 100 } });
  const asked = [
    await key.as("Expenses").call("POST", "/v1/memories/bulk-delete", { ids: [old, older] }),
    await concierge.call("POST", "/v1/memories", {
      content: "Ada's passport expires in March, before the Tokyo trip.",
      scope: "ada",
    }),
  ];
  expect(asked.map(({ status }) => status)).toEqual([409, 409]);
  return { memory: ids[0], receipt: edited.receipt_id, webhook: webhook.id };
}
