import { useQuery } from "@tanstack/react-query";
import { queries } from "../api/queries";

/** A search is counted and leaves a receipt, so it runs only when asked. `changed` lists memories changed since. */
export function useSearch<Result>(key: unknown[], search: () => Promise<Result>) {
  return useQuery({
    queryKey: ["search", ...key],
    queryFn: async () => ({ result: await search(), changed: [] as string[] }),
    meta: { onlyWhenAsked: true },
    refetchOnWindowFocus: false,
    refetchOnReconnect: false,
  });
}

/** Tells the results on screen that a memory has changed, so that they stop showing its old text. */
export function outdateSearches(memoryId: string) {
  queries.setQueriesData<{ changed: string[] }>(
    { queryKey: ["search"] },
    (data) => data && { ...data, changed: [...data.changed, memoryId] },
  );
}

export const searchAgain = () => queries.invalidateQueries({ queryKey: ["search"] });
