import { useQuery } from "@tanstack/react-query";
import { answer, api, type Schemas } from "../api/client";
import type { Tone } from "../ui/basics";

export const TONES: Partial<Record<Schemas["Approval"]["status"], Tone>> = {
  pending: "warn",
  approved: "good",
  used: "good",
  denied: "bad",
};

export type Detailed = Awaited<ReturnType<typeof readApproval>>;

/** An approval with all that it would do now. `status` is the last one seen, so that a change reads it again. */
export function useApproval(id: string, status: string) {
  return useQuery({
    queryKey: ["approval", id, status],
    queryFn: () => readApproval(id),
    placeholderData: (before) => before,
    refetchInterval: 30_000,
  });
}

async function readApproval(id: string) {
  const approval = await answer(api.GET("/v1/approvals/{approval_id}", { params: { path: { approval_id: id } } }));
  const scope = approval.action === "memory.erase" ? (approval.subject?.scope as string | undefined) : undefined;
  return { ...approval, erases: scope === undefined ? undefined : await countErased(scope, approval.namespace_ids) };
}

async function countErased(scope: string, namespaceIds: string[]) {
  const { by_namespace, exact } = await answer(api.GET("/v1/erasures/preview", { params: { query: { scope } } }));
  return { scope, exact, count: namespaceIds.reduce((sum, id) => sum + (by_namespace[id] ?? 0), 0) };
}
