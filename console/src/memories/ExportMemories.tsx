import { Download } from "lucide-react";
import { useState } from "react";
import { answer, api, type Schemas } from "../api/client";
import { everyRow } from "../api/paging";
import { useAddress } from "../ui/address";
import { FormDialog } from "../ui/Dialog";
import { downloadJson } from "../ui/download";
import type { Values } from "../ui/Form";
import { Choice, Input, NamespaceSelect } from "../ui/fields";
import { counted } from "../ui/format";
import { toast } from "../ui/toasts";
import { memories } from "./wording";

const LEFT_OUT = "forgotten, superseded and expired memories, and earlier versions";

export function ExportMemories() {
  const [address] = useAddress();
  const [read, setRead] = useState(0);

  async function save({ optional, checked }: Values) {
    const [namespace, isWhole] = [optional("namespace"), checked("all")];
    const include = isWhole ? "all" : "live";
    const query = { namespace_id: namespace ? [namespace] : undefined, scope: optional("scope"), limit: 500 };
    let head: Partial<Schemas["MemoryExport"]> = {};
    async function readPage(cursor?: string) {
      const page = await answer(api.GET("/v1/memories/export", { params: { query: { ...query, include, cursor } } }));
      head = { format: page.format, left_out: page.left_out };
      return page;
    }
    const rows = await everyRow(readPage, setRead).finally(() => setRead(0));
    if (!rows.length)
      throw new Error(`There are no ${isWhole ? "" : "live "}memories here, so nothing was downloaded.`);
    const lines = rows.map((row, at) => `${at ? "," : ""}\n${JSON.stringify(row)}`);
    downloadJson("memories.json", [`${JSON.stringify(head).slice(0, -1)},"data":[`, ...lines, "\n]}\n"]);
    const earlier = rows.filter(({ state }) => state === "earlier_version").length;
    const exported = `Exported ${memories(rows.length - earlier)}`;
    return isWhole ? `${exported} and ${counted(earlier, "earlier version")}` : `${exported}. Left out: ${LEFT_OUT}`;
  }

  return (
    <FormDialog
      title="Export memories"
      button={{ icon: Download, children: "Export" }}
      submit="Download"
      send={save}
      onDone={toast}
    >
      <p>One JSON file with each live memory's whole text, which Import takes back. It leaves out {LEFT_OUT}.</p>
      <div className="columns">
        <NamespaceSelect any="All" defaultValue={address.namespace} />
        <Input label="Scope" name="scope" placeholder="Any" defaultValue={address.scope} />
      </div>
      <Choice
        label="Include those too"
        name="all"
        hint="All that erasing the scope would remove, as for a request to see one's data."
      />
      {read > 0 && <p role="status">Read {counted(read, "row")}…</p>}
    </FormDialog>
  );
}
