import { useQuery } from "@tanstack/react-query";
import { SearchX } from "lucide-react";
import { answer, api } from "../api/client";
import { Empty, Loaded } from "../ui/states";
import { Hits } from "./Hits";

/** Each search is metered and leaves a receipt, so none is repeated just because the window was looked at. */
export const ONCE = { staleTime: Number.POSITIVE_INFINITY };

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
  const result = useQuery({
    queryKey: ["search", body],
    queryFn: () => answer(api.POST("/v1/memories/search", { body })),
    ...ONCE,
  });
  return (
    <Loaded query={result}>
      {(result) =>
        result.hits.length ? (
          <Hits of={result} />
        ) : (
          <Empty icon={SearchX} title="Nothing found">
            There are no memories here to choose from.
          </Empty>
        )
      }
    </Loaded>
  );
}
