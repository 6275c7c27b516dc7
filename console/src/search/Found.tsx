import { SearchX } from "lucide-react";
import { answer, api } from "../api/client";
import { Button } from "../ui/basics";
import { Empty, Loaded, Notice } from "../ui/states";
import { Hits } from "./Hits";
import { searchAgain, useSearch } from "./searching";

export function Found({
  query,
  namespace,
  scope,
  k,
}: {
  query: string;
  namespace?: string;
  scope?: string;
  k: number;
}) {
  const body = { query, namespace_ids: namespace ? [namespace] : undefined, scope, k };
  const search = useSearch(["hits", body], () => answer(api.POST("/v1/memories/search", { body })));
  const again = (
    <Button busy={search.isFetching} onClick={searchAgain}>
      Search again
    </Button>
  );
  return (
    <Loaded query={search}>
      {({ result, changed }) => {
        const hits = result.hits.filter((hit) => !changed.includes(hit.memory_id));
        return (
          <>
            {changed.length > 0 && (
              <Notice action={again}>Memories that you have changed since this search are left out.</Notice>
            )}
            {hits.length > 0 && <Hits of={{ ...result, hits }} query={query} />}
            {result.hits.length === 0 && (
              <Empty icon={SearchX} title="Nothing found">
                There are no memories here to choose from.
              </Empty>
            )}
          </>
        );
      }}
    </Loaded>
  );
}
