import { useQuery } from "@tanstack/react-query";
import { ReceiptText } from "lucide-react";
import { answer, api } from "../api/client";
import { usePaged } from "../api/paging";
import { Open, useAddress } from "../ui/address";
import { Badge, Page, Time } from "../ui/basics";
import { Code } from "../ui/Code";
import { chosen, Filters } from "../ui/Filters";
import { NamespaceSelect, Select } from "../ui/fields";
import { counted, figure, shortId } from "../ui/format";
import { Actor } from "../ui/names";
import { Rosette } from "../ui/Rosette";
import { Empty, Loaded, Pages } from "../ui/states";
import { Table } from "../ui/Table";
import { ACTIONS, actionName, bodyOf } from "./actions";

export function ReceiptsPage() {
  const [{ action, namespace }] = useAddress();
  const paged = usePaged(
    ["receipts", action, namespace],
    (cursor) => answer(api.GET("/v1/receipts", { params: { query: { action, namespace, cursor, limit: 25 } } })),
    (rows) => rows.some((row) => row.leaf_index === null) && 2000,
  );
  const empty = (
    <Empty icon={ReceiptText} title="No such receipts">
      Nothing of that kind has happened here.
    </Empty>
  );
  return (
    <Page
      title="Receipts"
      lede="Every write, search and decision, in a signed log that can only grow. Open one to check its proof."
    >
      <Log />
      <Filters className="filters even">
        <Select label="Action" name="action" options={[["", "All"], ...Object.entries(ACTIONS)]} {...chosen(action)} />
        <NamespaceSelect any="All" {...chosen(namespace)} />
      </Filters>
      <Pages paged={paged} empty={empty}>
        {(rows) => (
          <Table
            rows={rows}
            columns={{
              Action: (row) => (
                <Open receipt={row.id} className="cover">
                  {actionName(row.action)}
                </Open>
              ),
              By: (row) => <Actor of={bodyOf(row).actor} />,
              When: (row) => <Time at={bodyOf(row).at} />,
              Hash: (row) => <code>{shortId(row.hash)}</code>,
              "In the log": (row) =>
                row.leaf_index === null ? (
                  <Badge tone="warn">Sealing</Badge>
                ) : (
                  <code>No. {figure(row.leaf_index)}</code>
                ),
            }}
          />
        )}
      </Pages>
    </Page>
  );
}

function Log() {
  const log = useQuery({ queryKey: ["log"], queryFn: () => answer(api.GET("/v1/log")), refetchInterval: 5000 });
  return (
    <Loaded query={log}>
      {({ size, checkpoint, verifier_key }) => (
        <div className="card log">
          <Rosette hash={rootOf(checkpoint)} />
          <div>
            <p className="eyebrow">The log</p>
            <p className="big">{counted(size, "receipt")}</p>
            <small>Keep the key. With it, anyone can check a bundle without this server.</small>
          </div>
          <Code label="Verifier key">{verifier_key}</Code>
        </div>
      )}
    </Loaded>
  );
}

/** A checkpoint's third line is its root hash, in base64. */
function rootOf(checkpoint: string | null): string {
  const bytes = atob(checkpoint?.split("\n")[2] ?? "").padEnd(32, "\0");
  return [...bytes].map((byte) => byte.charCodeAt(0).toString(16).padStart(2, "0")).join("");
}
