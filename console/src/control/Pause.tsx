import { useMutation } from "@tanstack/react-query";
import { queries } from "../api/queries";
import { changeWorkspace, useSession, useWorkspace } from "../api/workspace";
import { Notice } from "../ui/states";
import { toastError } from "../ui/toasts";

export function PauseSwitch() {
  const { isAdmin, isOwner } = useSession();
  const workspace = useWorkspace().data;
  const change = useMutation({
    mutationFn: (paused: boolean) => changeWorkspace({ paused }),
    onSuccess: (changed) => queries.setQueryData(["workspace"], changed),
    onError: toastError,
  });
  if (!workspace) return null;
  const { paused } = workspace;
  const refusal = paused
    ? !isOwner && "Only an owner can lift a pause"
    : !isAdmin && "Only an owner or an admin can pause";
  return (
    <button
      type="button"
      role="switch"
      className="pause"
      aria-checked={paused}
      disabled={Boolean(refusal)}
      title={refusal || undefined}
      onClick={() => change.mutate(!paused)}
    >
      Pause writes
      <span />
    </button>
  );
}

export function PauseNotice() {
  if (!useWorkspace().data?.paused) return null;
  return (
    <Notice tone="warn">
      <strong>Writes are paused.</strong> Searches and deletes still work. An owner can lift the pause.
    </Notice>
  );
}
