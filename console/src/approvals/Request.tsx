import { useMutation, useQuery } from "@tanstack/react-query";
import { Check, X } from "lucide-react";
import { answer, api, type Schemas } from "../api/client";
import { useSession } from "../api/workspace";
import { MemoryTags } from "../memories/MemoryTags";
import { Open } from "../ui/address";
import { Badge, Button, Facts, Time } from "../ui/basics";
import { counted, pretty, sentence } from "../ui/format";
import { AgentName, KeyName, MemberName, NamespaceName } from "../ui/names";
import { Loaded } from "../ui/states";
import { toast, toastError } from "../ui/toasts";

type Draft = Schemas["MemoryIn"] & { namespace_id: string; matched_rule: boolean };

export function Request({ of }: { of: Schemas["ApprovalSummary"] }) {
  const { agent_id, app_id, user_id } = of.requested_by;
  const whole = useQuery({
    queryKey: ["approval", of.id],
    queryFn: () => answer(api.GET("/v1/approvals/{approval_id}", { params: { path: { approval_id: of.id } } })),
  });
  return (
    <article className="card flush request" aria-label={of.summary}>
      <div className="stack">
        <div className="row between">
          <h2>{of.summary}</h2>
          <Badge tone="warn">{of.action}</Badge>
        </div>
        <Loaded query={whole}>{(approval) => <Subject of={approval} />}</Loaded>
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

function Subject({ of }: { of: Schemas["Approval"] }) {
  const { memories, memory_ids, agent_id: _, namespace_id: __, namespace_ids: ___, ...rest } = of.subject ?? {};
  const drafts = (memories ?? []) as Draft[];
  const gone = ((memory_ids ?? []) as string[]).length - of.memories.length;
  const others = Object.entries(rest).filter(([, value]) => value !== null);
  return (
    <>
      {of.memories.length > 0 && (
        <ul className="quotes" aria-label="Memories that it touches">
          {of.memories.map((memory) => (
            <li key={memory.id} className="losing">
              <Open memory={memory.id} className="text" dir="auto">
                {memory.excerpt}
              </Open>
              <MemoryTags of={memory} />
            </li>
          ))}
        </ul>
      )}
      {gone > 0 && <small>It also names {counted(gone, "memory", "memories")} that can no longer be shown.</small>}
      {drafts.length > 0 && (
        <ul className="quotes" aria-label="Text to be stored">
          {drafts.map((draft, at) => (
            <li key={at} className="gaining">
              <p className="text" dir="auto">
                {draft.content}
              </p>
              <MemoryTags of={{ ...draft, provenance: undefined }} />
              {Object.keys(draft.metadata ?? {}).length > 0 && <code>{JSON.stringify(draft.metadata)}</code>}
              {draft.matched_rule && drafts.length > 1 && <Badge tone="warn">Matches a rule</Badge>}
            </li>
          ))}
        </ul>
      )}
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
            ...Object.fromEntries(
              others.map(([name, value]) => [sentence(name), typeof value === "string" ? value : pretty(value)]),
            ),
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
