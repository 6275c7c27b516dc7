import { expect, test } from "./fixtures.ts";

test("the Search page offers the multilingual model once memories are in other languages", async ({
  page,
  workspace,
}) => {
  for (const text of ["Ich bin allergisch gegen Erdnüsse.", "Mi hermana vive en Valencia.", "家賃は毎月九万円です。"]) {
    await workspace.key.remember(text);
  }
  await workspace.open("/search");
  const notice = page.getByRole("status").filter({ hasText: "3 of 3 sampled memories are not in English" });
  await expect(notice).toContainText("counterfoil reindex --model multilingual");
});
