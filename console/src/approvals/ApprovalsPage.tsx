import { CircleCheck, History } from "lucide-react";
import { answer, api, type Schemas } from "../api/client";
import { usePaged } from "../api/paging";
import { Open, useAddress } from "../ui/address";
import { Badge, Page, Switcher, Time } from "../ui/basics";
import { sentence } from "../ui/format";
import { Actor, MemberName } from "../ui/names";
import { Empty, Pages } from "../ui/states";
import { Table } from "../ui/Table";
import { TONES, useApproval } from "./approval";
import { Decide, Request } from "./Request";

export function ApprovalsPage() {
  const [address, change] = useAddress();
  const shown = address.shown === "all" ? "all" : "pending";
  return (
    <Page
      title="Needs you"
      lede="An approval covers exactly what is shown, and can be used once."
      actions={
        <Switcher
          label="Requests shown"
          value={shown}
          options={{ pending: "Waiting", all: "History" }}
          onChange={(shown) => change({ shown })}
        />
      }
    >
      {shown === "pending" ? <Waiting /> : <Past />}
    </Page>
  );
}

function Waiting() {
  const paged = usePaged(
    ["approvals", "pending"],
    (cursor) => answer(api.GET("/v1/approvals", { params: { query: { cursor, status: "pending", limit: 10 } } })),
    () => 5000,
    "strict",
  );
  const waiting = new Set(paged.query.data?.data.map(({ id }) => id));
  const empty = (
    <Empty icon={CircleCheck} title="Nothing needs you">
      Bulk deletes, erasures and writes that match an “ask” rule wait here for a person.
    </Empty>
  );
  return (
    <Pages paged={paged} empty={empty}>
      {(rows) => rows.map((row) => <Request key={row.id} of={row} isWaiting={waiting.has(row.id)} />)}
    </Pages>
  );
}

function Past() {
  const paged = usePaged(["approvals"], (cursor) =>
    answer(api.GET("/v1/approvals", { params: { query: { cursor } } })),
  );
  const empty = (
    <Empty icon={History} title="Nothing has been asked">
      Each request stays here, with who decided it.
    </Empty>
  );
  return (
    <Pages paged={paged} empty={empty}>
      {(rows) => (
        <Table
          rows={rows}
          columns={{
            Request: (row) => (
              <>
                <Open receipt={row.receipt_id ?? row.request_receipt_id}>{row.summary}</Open>
                {row.excerpt ? (
                  <Excerpt>{row.excerpt}</Excerpt>
                ) : (
                  ["pending", "approved"].includes(row.status) && <Target of={row} />
                )}
              </>
            ),
            "Asked by": (row) => <Actor of={row.requested_by} />,
            Asked: (row) => <Time at={row.created_at} />,
            Status: (row) => <Badge tone={TONES[row.status]}>{sentence(row.status)}</Badge>,
            "Decided by": (row) => row.decided_by && <MemberName id={row.decided_by} />,
          }}
          actions={(row) =>
            row.status === "approved" && (
              <Decide id={row.id} verdict="deny">
                Take back
              </Decide>
            )
          }
        />
      )}
    </Pages>
  );
}

function Excerpt({ children }: { children?: string }) {
  return (
    <small className="clamp" dir="auto">
      {children}
    </small>
  );
}

/** The scope or the first memory that an open request would remove. */
function Target({ of }: { of: Schemas["ApprovalSummary"] }) {
  const { erases, memories } = useApproval(of.id, of.status).data ?? {};
  return <Excerpt>{erases ? `Scope ${erases.scope}` : memories?.[0]?.excerpt}</Excerpt>;
}
