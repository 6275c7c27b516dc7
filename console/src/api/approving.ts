import { type UseMutationOptions, useMutation } from "@tanstack/react-query";
import { use } from "react";
import { api, hasCode } from "./client";
import { administers, SessionContext } from "./workspace";

export const approve = (approval_id: string) =>
  api.POST("/v1/approvals/{approval_id}/approve", { params: { path: { approval_id } } });

/** What to say while a change waits for an approval. */
export const waitingWords = (isAdmin: boolean) => ({
  button: isAdmin ? "Approve and continue" : "Continue once approved",
  note: isAdmin
    ? "This needs an approval, which you can give. It is recorded under your name."
    : "An owner or an admin has been asked. Keep this open, and continue once they approve.",
});

/** A change that may need an approval. Sent again, it carries that approval, which an admin grants on the way. */
export function useApprovable<Input, Result>(
  send: (input: Input, approvalId: string | undefined) => Promise<Result>,
  options: Pick<UseMutationOptions, "scope" | "retry" | "retryDelay"> & {
    onSuccess?: (result: Result) => void;
    onError?: (error: Error) => void;
  },
) {
  const isAdmin = administers(use(SessionContext));
  const mutation = useMutation({
    async mutationFn({ input, approvalId }: { input: Input; approvalId?: string }) {
      if (approvalId && isAdmin) await approve(approvalId);
      return send(input, approvalId);
    },
    ...options,
  });
  const { error } = mutation;
  const approvalId = hasCode(error, "approval_required") ? String(error.details.approval_id) : undefined;
  return {
    ...mutation,
    send: (input: Input) => mutation.mutate({ input, approvalId }),
    waiting: approvalId && waitingWords(isAdmin),
  };
}
