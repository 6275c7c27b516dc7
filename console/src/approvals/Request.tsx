import { useMutation } from "@tanstack/react-query";
import { Check, X } from "lucide-react";
import { useLayoutEffect, useRef } from "react";
import { api, type Schemas } from "../api/client";
import { useSession } from "../api/workspace";
import { PatternTags } from "../control/patterns";
import { MemoryTags } from "../memories/MemoryTags";
import { Open } from "../ui/address";
import { Badge, Button, Facts, Time } from "../ui/basics";
import { counted, exactly, pretty, sentence } from "../ui/format";
import { AgentName, KeyName, MemberName, NamespaceName } from "../ui/names";
import { Loaded, Notice } from "../ui/states";
import { toast, toastError } from "../ui/toasts";
import { type Detailed, TONES, useApproval } from "./approval";

type Draft = Schemas["MemoryIn"] & { namespace_id: string; speaker: string | null; matched_rule: boolean };

/** `isWaiting` is false once somebody else has decided it. The card then keeps its place and its size. */
export function Request({ of, isWaiting }: { of: Schemas["ApprovalSummary"]; isWaiting: boolean }) {
  const { agent_id, app_id, user_id } = of.requested_by;
  const whole = useApproval(of.id, isWaiting ? "pending" : "decided");
  const status = whole.data?.status ?? "pending";
  const card = useRef<HTMLElement>(null);
  const height = useRef<number>(undefined);
  useLayoutEffect(() => {
    if (status === "pending") height.current = card.current?.getBoundingClientRect().height;
  });
  return (
    <article
      ref={card}
      style={{ minHeight: status === "pending" ? undefined : height.current }}
      className="card flush request"
      aria-label={of.summary}
    >
      <div className="stack">
        <div className="row between">
          <h2>{of.summary}</h2>
          <Badge tone="warn">{of.action}</Badge>
        </div>
        <Loaded query={whole}>{(approval) => approval.subject && <Subject of={approval} />}</Loaded>
      </div>
      <div className="stub stack">
        <Facts
          of={{
            "Asked by": (
              <div className="tags">
                {agent_id && <AgentName id={agent_id} />}
                {app_id ? <KeyName id={app_id} /> : user_id && <MemberName id={user_id} />}
              </div>
            ),
            Asked: <Time at={of.created_at} />,
            Expires: <Time at={of.expires_at} />,
          }}
        />
        {status === "pending" ? (
          <div className="columns">
            <Decide id={of.id} verdict="deny">
              Deny
            </Decide>
            {/* Nobody approves what they have not been shown. */}
            {whole.data && (
              <Decide id={of.id} verdict="approve">
                Approve
              </Decide>
            )}
          </div>
        ) : (
          <div className="row decided" role="status">
            <Badge tone={TONES[status]}>{sentence(status)}</Badge>
            {whole.data?.decided_by && <MemberName id={whole.data.decided_by} />}
          </div>
        )}
      </div>
    </article>
  );
}

export function Decide({ id, verdict, children }: { id: string; verdict: "approve" | "deny"; children: string }) {
  const approves = verdict === "approve";
  const decision = useMutation({
    mutationFn: () => api.POST(`/v1/approvals/{approval_id}/${verdict}`, { params: { path: { approval_id: id } } }),
    onSuccess: () => toast(approves ? "Approved. Whoever asked can now go ahead." : "Denied"),
    onError: toastError,
  });
  if (!useSession().isAdmin) return null;
  return (
    <Button
      look={approves ? "primary" : undefined}
      icon={approves ? Check : X}
      busy={decision.isPending}
      onClick={() => decision.mutate()}
    >
      {children}
    </Button>
  );
}

const SHOWN_ELSEWHERE = ["agent_id", "namespace_id", "namespace_ids", "url_digest"];

function termOf(name: string, value: unknown) {
  if (name === "pattern") return <PatternTags of={value as Schemas["Pattern"]} />;
  if (name === "mode") return sentence(String(value));
  if (Array.isArray(value)) return value.join(", ");
  return typeof value === "string" ? value : pretty(value);
}

function Subject({ of }: { of: Detailed }) {
  const { memories, memory_ids, ...rest } = of.subject ?? {};
  const drafts = (memories ?? []) as Draft[];
  const gone = ((memory_ids ?? []) as string[]).length - of.memories.length;
  const others = Object.entries(rest).filter(([name, value]) => value !== null && !SHOWN_ELSEWHERE.includes(name));
  return (
    <>
      {of.erases && (
        <Notice tone="warn">
          This erases{" "}
          <strong>
            {!of.erases.exact && "at least "}
            {counted(of.erases.count, "memory", "memories")}
          </strong>{" "}
          for good, with every old version, and anything added to the scope before it runs.
        </Notice>
      )}
      <Losing label="Memories that it touches" memories={of.memories} />
      {gone > 0 && <small>It also names {counted(gone, "memory", "memories")} that can no longer be shown.</small>}
      {drafts.length > 0 && (
        <ul className="quotes" aria-label="Text to be stored">
          {drafts.map((draft, at) => (
            <li key={at} className="gaining">
              <p className="text" dir="auto">
                {draft.content}
              </p>
              <MemoryTags of={{ ...draft, provenance: undefined }} />
              <DraftTerms of={draft} />
              {Object.keys(draft.metadata ?? {}).length > 0 && <code>{JSON.stringify(draft.metadata)}</code>}
              {draft.matched_rule && drafts.length > 1 && <Badge tone="warn">Matches a rule</Badge>}
            </li>
          ))}
        </ul>
      )}
      {of.supersedes.length > 0 && (
        <strong>
          It replaces {counted(of.supersedes.length, "memory", "memories")}, which searches will no longer find:
        </strong>
      )}
      <Losing label="Memories that it replaces" memories={of.supersedes} />
      {others.length > 0 && (
        <Facts
          of={{
            Namespaces: (
              <div className="tags">
                {of.namespace_ids.map((id) => (
                  <NamespaceName key={id} id={id} />
                ))}
              </div>
            ),
            ...Object.fromEntries(others.map(([name, value]) => [sentence(name), termOf(name, value)])),
          }}
        />
      )}
      <details>
        <summary>The whole request</summary>
        <pre>{pretty(of.subject)}</pre>
      </details>
    </>
  );
}

function Losing({ label, memories }: { label: string; memories: Schemas["NamedMemory"][] }) {
  if (!memories.length) return null;
  return (
    <ul className="quotes" aria-label={label}>
      {memories.map((memory) => (
        <li key={memory.id} className="losing">
          <Open memory={memory.id} className="text" dir="auto">
            {memory.excerpt}
          </Open>
          <MemoryTags of={memory} />
        </li>
      ))}
    </ul>
  );
}

/** What else a draft sets that changes how it is found. */
function DraftTerms({ of }: { of: Draft }) {
  const terms = Object.entries({
    key: of.semantic_key,
    speaker: of.speaker,
    dated: of.occurred_at && exactly(of.occurred_at),
    team: of.team_id,
  }).filter(([, value]) => value);
  if (!terms.length) return null;
  return (
    <div className="tags">
      {terms.map(([name, value]) => (
        <span key={name} className="term">
          {name} <code>{value}</code>
        </span>
      ))}
    </div>
  );
}
