/** What many pages need to know about the workspace. */

import { useQuery } from "@tanstack/react-query";
import { createContext, use } from "react";
import { answer, api, type Schemas } from "./client";
import { everyRow, type ReadPage } from "./paging";

/** A whole list, kept for a minute unless it lacks the `wanted` id, which may be newer than it. */
function useEvery<Row extends { id: string }>(name: string, read: ReadPage<Row>, wanted?: string, enabled = true) {
  const { data = [] } = useQuery({
    queryKey: ["every", name],
    queryFn: () => everyRow(read),
    staleTime: ({ state }) => (wanted && !state.data?.some(({ id }) => id === wanted) ? 0 : 60_000),
    gcTime: 300_000,
    enabled,
  });
  return data;
}

export const SessionContext = createContext<Schemas["Session"] | null>(null);

export const administers = (session: Schemas["Session"] | null) =>
  session?.role === "owner" || session?.role === "admin";

export function useSession() {
  const session = use(SessionContext) as Schemas["Session"];
  return {
    ...session,
    isOwner: session.role === "owner",
    isAdmin: administers(session),
    canWrite: session.role !== "viewer",
  };
}

export const readWorkspace = () => answer(api.GET("/v1/workspace"));

export function useWorkspace({ watch = false } = {}) {
  return useQuery({
    queryKey: ["workspace"],
    queryFn: readWorkspace,
    staleTime: 2000,
    refetchInterval: watch && 15_000,
  });
}

export function changeWorkspace(body: Schemas["WorkspacePatch"]) {
  return answer(api.PATCH("/v1/workspace", { body }));
}

export function useNamespaces(wanted?: string) {
  const read = (cursor?: string) => answer(api.GET("/v1/namespaces", { params: { query: { cursor, limit: 100 } } }));
  return useEvery("namespace", read, wanted);
}

export function useAgents(wanted?: string) {
  const read = (cursor?: string) => answer(api.GET("/v1/agents", { params: { query: { cursor, limit: 100 } } }));
  return useEvery("agent", read, wanted, useSession().isAdmin);
}

export const readMembers = (cursor?: string) =>
  answer(api.GET("/v1/members", { params: { query: { cursor, limit: 100 } } }));

export function useMembers(wanted?: string) {
  return useEvery("member", readMembers, wanted);
}

export const readKeys = (cursor?: string) =>
  answer(api.GET("/v1/keys", { params: { query: { cursor, limit: 100, include_revoked: true } } }));

export function useKeys(wanted?: string) {
  return useEvery("key", readKeys, wanted, useSession().isAdmin);
}
