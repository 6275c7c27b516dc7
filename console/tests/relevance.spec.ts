import { expect, test } from "./fixtures.ts";
import { checkEveryLook } from "./looks.ts";

const asking = (question: string) => `/search?q=${encodeURIComponent(question)}`;

test("a search shows relevance and corrections, and says when nothing is relevant", async ({ page, workspace }) => {
  const said = [
    ["Ada: I live in Bristol.", "2025-01-09"],
    ["Ada: My bicycle needs new tyres.", "2025-02-03"],
    ["Ada: We moved house, so my home is in Leeds now.", "2025-06-20"],
  ] as const;
  for (const [content, occurred_at] of said) await workspace.key.remember(content, { occurred_at });
  const hits = page.getByRole("region", { name: "Hits" });
  const pack = page.getByRole("region", { name: "Context pack" });
  const rows = hits.locator(".hits > li");

  const query = "Where does Ada live?";
  await workspace.open(asking(query));
  const found = await workspace.key.ok("POST", "/v1/memories/search", { query });
  await expect(rows.getByText(/^Relevance/)).toHaveText(
    found.hits.map((hit: { relevance: number }) => `Relevance ${Math.floor(100 * hit.relevance)}%`),
  );
  await expect(rows.first()).toContainText(/Leeds.*Likely correction/);
  await expect(pack).toContainText(/Bristol.*Leeds/s);
  await expect(page.getByText("Nothing is relevant")).toHaveCount(0);
  await checkEveryLook(page, "relevant");

  await workspace.open(`${asking(query)}&tokens=1`);
  await expect(pack).toContainText("no memory fits in the token budget");

  await workspace.open(asking("How do volcanoes form?"));
  await expect(hits).toContainText("Nothing is relevant to this question");
  await expect(rows).toHaveCount(3);
  await expect(pack).toContainText("Nothing is relevant, so the pack is empty");
  await expect(pack.locator("pre")).toHaveCount(0);
  await checkEveryLook(page, "irrelevant");
});
