import { MutationCache, QueryCache, QueryClient } from "@tanstack/react-query";
import { ApiError } from "./client";

export const SESSION = ["session"];

export const queries: QueryClient = new QueryClient({
  defaultOptions: {
    // The server may be on this machine, so being offline says nothing. What leaves the screen is not kept.
    queries: { retry: false, networkMode: "always", gcTime: 0 },
    // A mutation holds what was typed, which may be a password.
    mutations: { networkMode: "always", gcTime: 0 },
  },
  queryCache: new QueryCache({ onError: (error, { queryKey }) => queryKey[0] === SESSION[0] || recheckSession(error) }),
  mutationCache: new MutationCache({
    onError: recheckSession,
    // Nearly every change shows in several places, if only as a receipt, so all that is on screen is read again.
    onSettled() {
      const isLast = queries.isMutating() === 1;
      if (isLast) refresh();
    },
  }),
});

let refreshes = 0;

/** Lists tell the person's own refresh from a poll by this. */
export const refreshCount = () => refreshes;

/** Reads all that is on screen again, except queries with `meta: { onlyWhenAsked: true }`, which count as usage. */
export function refresh() {
  refreshes++;
  void queries.invalidateQueries({
    predicate: ({ queryKey, meta }) => queryKey[0] !== SESSION[0] && !meta?.onlyWhenAsked,
  });
}

/** The session may have ended, been replaced in another tab, or lost its role. */
function recheckSession(error: Error) {
  if (error instanceof ApiError && [401, 403].includes(error.status)) {
    void queries.invalidateQueries({ queryKey: SESSION });
  }
}
