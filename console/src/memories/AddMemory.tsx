import { Plus } from "lucide-react";
import { FormDialog } from "../ui/Dialog";
import { Input, NamespaceSelect, TextArea } from "../ui/fields";
import { toast } from "../ui/toasts";
import { remember } from "./remember";

export function AddMemory() {
  return (
    <FormDialog
      title="Add a memory"
      button={{ look: "primary", icon: Plus, children: "Add memory" }}
      submit="Add"
      send={({ text, optional, object }, approval_id) =>
        remember({
          content: text("content"),
          namespace: optional("namespace"),
          scope: optional("scope"),
          path: optional("path"),
          metadata: object("metadata"),
          approval_id,
        })
      }
      onDone={toast}
    >
      <TextArea label="Text" name="content" required />
      <div className="columns">
        <NamespaceSelect />
        <Input label="Scope" name="scope" hint="Optional: the end user whom it is about." />
      </div>
      <details>
        <summary>Path and metadata</summary>
        <div className="stack">
          <Input label="Path" name="path" placeholder="projects/atlas/decisions" />
          <TextArea label="Metadata" name="metadata" className="mono" placeholder='{"kind": "decision"}' />
        </div>
      </details>
    </FormDialog>
  );
}
