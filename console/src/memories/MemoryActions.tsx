import { Eraser, Trash2, Undo2 } from "lucide-react";
import { answer, api, type Schemas } from "../api/client";
import { useWorkspace } from "../api/workspace";
import { outdateSearches } from "../search/searching";
import { FormDialog } from "../ui/Dialog";
import type { Values } from "../ui/Form";
import { Input } from "../ui/fields";
import { counted } from "../ui/format";
import { toast } from "../ui/toasts";
import { EditMemory, isPresent } from "./EditMemory";

function restoredAs({ lifecycle, superseded }: Schemas["MemoryEdited"]) {
  if (lifecycle === "superseded") return "Restored as superseded, since a newer memory has its place";
  return superseded.length ? "Restored. It supersedes the memory that had taken its place" : "Restored";
}

export function MemoryActions({ of }: { of: Schemas["Memory"] }) {
  const days = useWorkspace().data?.retention_days;
  const path = { memory_id: of.id };
  const remove = (mode: "soft_delete" | "hard_delete") => (values: Values) =>
    api.POST("/v1/memories/{memory_id}/forget", {
      params: { path },
      body: { mode, reason: values.optional("reason") },
    });

  const done = (words: string) => {
    outdateSearches(of.id);
    toast(words);
  };

  return (
    <div className="row">
      {of.lifecycle === "deleted" && (
        <FormDialog
          title="Restore this memory?"
          button={{ look: "primary", icon: Undo2, children: "Restore" }}
          submit="Restore"
          send={(_, approval_id) =>
            answer(api.POST("/v1/memories/{memory_id}/restore", { params: { path }, body: { approval_id } }))
          }
          onDone={(restored) => done(restoredAs(restored))}
        >
          <p>Agents will find it again at once, unless a newer memory has taken its place.</p>
        </FormDialog>
      )}
      <EditMemory of={of} />
      {isPresent(of) && (
        <FormDialog
          title="Forget this memory?"
          button={{ icon: Trash2, children: "Forget" }}
          submit="Forget"
          danger={days === 0}
          send={remove("soft_delete")}
          onDone={() => done("Forgotten")}
        >
          <p>
            It leaves every list and search at once.{" "}
            {days === 0
              ? "This workspace keeps nothing that is forgotten, so it is erased too. That cannot be undone."
              : `It can be restored for ${counted(days ?? 0, "day")}, and is then erased.`}
          </p>
          <Input label="Reason" name="reason" hint="Optional. It is kept in the memory's history." />
        </FormDialog>
      )}
      <FormDialog
        title="Erase this memory?"
        button={{ icon: Eraser, children: "Erase" }}
        submit="Erase for good"
        danger
        send={remove("hard_delete")}
        onDone={() => done("Erased")}
      >
        <p>
          Its text{of.version > 1 ? ` and ${counted(of.version - 1, "earlier version")} are` : " is"} removed from every
          store. This cannot be undone.
        </p>
      </FormDialog>
    </div>
  );
}
