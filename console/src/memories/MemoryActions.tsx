import { Eraser, Pencil, Trash2, Undo2 } from "lucide-react";
import { useState } from "react";
import { api, type Schemas } from "../api/client";
import { useWorkspace } from "../api/workspace";
import { FormDialog } from "../ui/Dialog";
import type { Values } from "../ui/Form";
import { Input, TextArea } from "../ui/fields";
import { counted, pretty } from "../ui/format";
import { toast } from "../ui/toasts";

type Props = { of: Schemas["Memory"] };

export function MemoryActions({ of }: Props) {
  const days = useWorkspace().data?.retention_days;
  const path = { memory_id: of.id };
  const remove = (mode: "soft_delete" | "hard_delete") => (values: Values) =>
    api.POST("/v1/memories/{memory_id}/forget", {
      params: { path },
      body: { mode, reason: values.optional("reason") },
    });

  function edit({ text, object, number }: Values, approval_id?: string) {
    // A text box turns every line ending into \n, so only what was changed is sent.
    const content = text("content") === of.content.replace(/\r\n?/g, "\n") ? undefined : text("content");
    const metadata = text("metadata") === pretty(of.metadata) ? undefined : (object("metadata") ?? {});
    if (content === undefined && !metadata) throw new Error("Nothing has been changed.");
    const body = { content, metadata, merge_metadata: false, version: number("version"), approval_id };
    return api.PATCH("/v1/memories/{memory_id}", { params: { path }, body });
  }

  return (
    <div className="row">
      {of.lifecycle === "deleted" && (
        <FormDialog
          title="Restore this memory?"
          button={{ look: "primary", icon: Undo2, children: "Restore" }}
          submit="Restore"
          send={(_, approval_id) =>
            api.POST("/v1/memories/{memory_id}/restore", { params: { path }, body: { approval_id } })
          }
          onDone={() => toast("Restored")}
        >
          <p>Agents will find it again at once.</p>
        </FormDialog>
      )}
      {(of.lifecycle === "active" || of.lifecycle === "superseded") && (
        <>
          <FormDialog
            title="Edit memory"
            button={{ icon: Pencil, children: "Edit" }}
            submit="Save"
            send={edit}
            onDone={() => toast("Saved")}
          >
            <EditFields of={of} />
          </FormDialog>
          <FormDialog
            title="Forget this memory?"
            button={{ icon: Trash2, children: "Forget" }}
            submit="Forget"
            send={remove("soft_delete")}
            onDone={() => toast("Forgotten")}
          >
            <p>
              It leaves every list and search at once. It can be restored for {counted(days ?? 0, "day")}, and is then
              erased.
            </p>
            <Input label="Reason" name="reason" hint="Optional. It is kept in the memory's history." />
          </FormDialog>
        </>
      )}
      <FormDialog
        title="Erase this memory?"
        button={{ icon: Eraser, children: "Erase" }}
        submit="Erase for good"
        danger
        send={remove("hard_delete")}
        onDone={() => toast("Erased")}
      >
        <p>Its text and every earlier version are removed from every store. This cannot be undone.</p>
      </FormDialog>
    </div>
  );
}

/** Holds the version that was opened, so that a change made meanwhile is refused and not overwritten. */
function EditFields({ of }: Props) {
  const [opened] = useState(of);
  return (
    <>
      <input type="hidden" name="version" value={opened.version} />
      <TextArea label="Text" name="content" defaultValue={opened.content} required />
      <TextArea label="Metadata" name="metadata" className="mono" defaultValue={pretty(opened.metadata)} />
    </>
  );
}
