import { useState } from "react";
import { answer, api, type Schemas } from "../api/client";
import { Page, Switcher } from "../ui/basics";
import { Form } from "../ui/Form";
import { Input, NamespaceSelect, TextArea } from "../ui/fields";
import { toast } from "../ui/toasts";
import { FileDrop } from "./FileDrop";
import { Jobs } from "./Jobs";

const WAYS = { file: "Files", text: "Paste", url: "URL" };

export function ImportPage() {
  const [way, setWay] = useState<keyof typeof WAYS>("file");
  const [namespace, setNamespace] = useState("");
  const [scope, setScope] = useState("");
  const place = { namespace: namespace || undefined, scope: scope.trim() || undefined };
  async function ingest(body: Schemas["IngestIn"]) {
    const accepted = (await answer(
      api.POST("/v1/ingest", { body: { ...body, ...place } }),
    )) as Schemas["MemoryAccepted"];
    toast(accepted.duplicate ? "That is stored already" : "Import started");
  }
  return (
    <Page title="Import" lede="Turn documents, notes and web pages into memories.">
      <div className="card stack">
        <div className="row between bottom">
          <Switcher label="Import from" value={way} options={WAYS} onChange={setWay} />
          <div className="columns">
            <NamespaceSelect value={namespace} onChange={(event) => setNamespace(event.target.value)} />
            <Input label="Scope" placeholder="None" value={scope} onChange={(event) => setScope(event.target.value)} />
          </div>
        </div>
        {/* Hidden and not removed, so that files go on being sent and typed text stays. */}
        <div hidden={way !== "file"}>
          <FileDrop place={place} />
        </div>
        <div hidden={way !== "text"}>
          <Form
            submit="Import text"
            clears
            send={({ text }, approval_id) => ingest({ kind: "text", content: text("content"), approval_id })}
          >
            <TextArea
              label="Text"
              name="content"
              required
              hint="Up to 1 MiB. Long text is searched passage by passage."
            />
          </Form>
        </div>
        <div hidden={way !== "url"}>
          <Form
            submit="Import page"
            clears
            send={({ text }, approval_id) => ingest({ kind: "url", url: text("url"), approval_id })}
          >
            <Input
              label="Address"
              name="url"
              type="url"
              required
              placeholder="https://"
              hint="A public page or PDF. The server fetches it."
            />
          </Form>
        </div>
      </div>
      <Jobs />
    </Page>
  );
}
