import { answer, api, type Schemas } from "../api/client";
import { Code } from "../ui/Code";
import { counted, figure } from "../ui/format";
import { Loaded, Notice } from "../ui/states";
import { useSearch } from "./searching";

export function ContextPack(body: Schemas["ContextIn"]) {
  const pack = useSearch(["context", body], () => answer(api.POST("/v1/recall/context", { body })));
  return (
    <section className="stack" aria-label="Context pack">
      <Loaded query={pack}>
        {({ result: { context_text, budget, retrieval_plan }, changed }) =>
          changed.length ? (
            <Notice>The context pack is out of date. Search again to see it.</Notice>
          ) : (
            <>
              <div className="row between">
                <h2>Context pack</h2>
                <small>
                  {figure(budget.used_tokens)} of {figure(budget.max_tokens)} tokens
                </small>
              </div>
              {budget.used_items > 0 ? (
                <>
                  <Code label="What the model gets">{context_text}</Code>
                  <small>
                    {counted(budget.used_items, "memory", "memories")}, chosen from {figure(budget.candidate_items)}.
                    {budget.filtered_items > 0 && ` Left out as irrelevant: ${budget.filtered_items}.`}
                    {budget.structured_skipped_items > 0 && ` Left out as repeats: ${budget.structured_skipped_items}.`}
                  </small>
                </>
              ) : budget.budget_skipped_items > 0 ? (
                <Notice tone="warn">The pack is empty, since no memory fits in the token budget.</Notice>
              ) : retrieval_plan.degraded ? (
                <Notice tone="warn">The pack is empty, but the search was less than whole.</Notice>
              ) : (
                <Notice>Nothing is relevant, so the pack is empty and a model would be given no memories.</Notice>
              )}
            </>
          )
        }
      </Loaded>
    </section>
  );
}
