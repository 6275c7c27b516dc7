import { Download } from "lucide-react";
import { useState } from "react";
import { answer, api } from "../api/client";
import { everyRow } from "../api/paging";
import { useAddress } from "../ui/address";
import { FormDialog } from "../ui/Dialog";
import { downloadJson } from "../ui/download";
import type { Values } from "../ui/Form";
import { Input, NamespaceSelect } from "../ui/fields";
import { counted } from "../ui/format";
import { toast } from "../ui/toasts";

const memories = (count: number) => counted(count, "memory", "memories");

export function ExportMemories() {
  const [address] = useAddress();
  const [read, setRead] = useState(0);

  async function save({ optional }: Values) {
    const namespace = optional("namespace");
    const query = { namespace_id: namespace ? [namespace] : undefined, scope: optional("scope"), limit: 500 };
    const page = (cursor?: string) =>
      answer(api.GET("/v1/memories/export", { params: { query: { ...query, cursor } } }));
    const rows = await everyRow(page, setRead).finally(() => setRead(0));
    const lines = rows.map((row, at) => `${at ? "," : ""}\n${JSON.stringify(row)}`);
    downloadJson("memories.json", ['{"format": "agentics-memories/1", "data": [', ...lines, "\n]}\n"]);
    return rows.length;
  }

  return (
    <FormDialog
      title="Export memories"
      button={{ icon: Download, children: "Export" }}
      submit="Download"
      send={save}
      onDone={(count) => toast(`Exported ${memories(count)}`)}
    >
      <p>
        One JSON file with each memory's whole text, which <code>counterfoil import</code> takes back.
      </p>
      <div className="columns">
        <NamespaceSelect any="All" defaultValue={address.namespace} />
        <Input label="Scope" name="scope" placeholder="Any" defaultValue={address.scope} />
      </div>
      {read > 0 && <p role="status">Read {memories(read)}…</p>}
    </FormDialog>
  );
}
