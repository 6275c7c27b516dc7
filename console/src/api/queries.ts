import { MutationCache, QueryCache, QueryClient } from "@tanstack/react-query";
import { ApiError } from "./client";

export const SESSION = ["session"];

export const queries: QueryClient = new QueryClient({
  defaultOptions: {
    // The server may be on this machine, so being offline says nothing. What leaves the screen is not kept.
    queries: { retry: false, networkMode: "always", gcTime: 0 },
    mutations: { networkMode: "always" },
  },
  queryCache: new QueryCache({ onError: recheckSession }),
  mutationCache: new MutationCache({
    onError: recheckSession,
    // Nearly every change shows in several places, if only as a receipt, so all that is on screen is read again.
    onSettled() {
      const isLast = queries.isMutating() === 1;
      if (isLast) void queries.invalidateQueries({ predicate: (query) => query.queryKey[0] !== SESSION[0] });
    },
  }),
});

/** The session may have ended, or been replaced in another tab. */
function recheckSession(error: Error) {
  if (error instanceof ApiError && (error.status === 401 || error.code === "csrf")) {
    void queries.invalidateQueries({ queryKey: SESSION });
  }
}
