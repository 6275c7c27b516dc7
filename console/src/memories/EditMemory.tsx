import { Pencil } from "lucide-react";
import { useRef, useState } from "react";
import { answer, api, hasCode, type Schemas } from "../api/client";
import { parseExactly } from "../api/json";
import { outdateSearches } from "../search/searching";
import { FormDialog } from "../ui/Dialog";
import { useEdit } from "../ui/editing";
import type { Values } from "../ui/Form";
import { TextArea } from "../ui/fields";
import { pretty } from "../ui/format";
import { toast } from "../ui/toasts";
import { Changes } from "./Changes";
import { withRedactions } from "./wording";

type Memory = Schemas["Memory"];

export const isPresent = ({ lifecycle }: Memory) => lifecycle === "active" || lifecycle === "superseded";

const versioned = (memory: Memory, redacted: string[] = []) => ({ memory, redacted, version: String(memory.version) });

/** As the boxes hold them. A text box turns every line ending into \n. */
const typed = ({ content, metadata }: Memory) => ({
  text: content.replace(/\r\n?/g, "\n"),
  metadata: pretty(metadata),
});

export function EditMemory({ of }: { of: Memory }) {
  const params = { path: { memory_id: of.id } };
  // The version that a draft began from. It is held until the draft is saved or cancelled, so no change drops it.
  const [base, setBase] = useState<Memory>();
  const approval = useRef<string>(undefined);
  const edit = useEdit({
    of: versioned(base ?? of),
    read: async () => versioned(await answer(api.GET("/v1/memories/{memory_id}", { params }))),
    fieldsOf: ({ memory }) => typed(memory),
    async write({ text, metadata }, { memory: { version } }) {
      const changes = { content: text, metadata: metadata && parseExactly(metadata), merge_metadata: false };
      const saved = await answer(
        api.PATCH("/v1/memories/{memory_id}", { params, body: { ...changes, version, approval_id: approval.current } }),
      );
      return versioned({ ...saved, status: "ready" }, saved.redacted);
    },
    describe: (field) => `the ${field}`,
  });

  async function save({ text, object }: Values, approvalId?: string) {
    const wanted = { text: text("content").replace(/\r\n/g, "\n"), metadata: pretty(object("metadata") ?? {}) };
    if (!Object.keys(edit.changesIn(wanted)).length) throw new Error("Nothing has been changed.");
    approval.current = approvalId;
    try {
      return await edit.save(wanted);
    } catch (error) {
      if (!hasCode(error, "not_found")) throw error;
      throw new Error("This memory has been forgotten. Close this box and restore it: your text will still be here.");
    }
  }

  if (!isPresent(of) && !base) return null;
  return (
    <FormDialog
      title="Edit memory"
      button={{ icon: Pencil, children: "Edit" }}
      submit="Save"
      send={save}
      onCancel={() => setBase(undefined)}
      onDone={({ redacted }) => {
        setBase(undefined);
        outdateSearches(of.id);
        toast(withRedactions("Saved", redacted));
      }}
    >
      {edit.fields(({ memory }) => (
        <div className="conflict">
          <div className="stack" onInput={() => setBase(memory)}>
            <TextArea label="Text" name="content" defaultValue={memory.content} required />
            <TextArea label="Metadata" name="metadata" className="mono" defaultValue={pretty(memory.metadata)} />
          </div>
          {of.version > memory.version && pretty(typed(of)) !== pretty(typed(memory)) && (
            <section className="card stack" aria-label="Newer version">
              <h3>Version {of.version} was saved while you were typing</h3>
              <Changes from={memory} to={of} />
              <small>Copy what you want to keep into your draft. Cancel keeps this version as it is.</small>
            </section>
          )}
        </div>
      ))}
    </FormDialog>
  );
}
