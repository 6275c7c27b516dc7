/** Who acted in a receipt, and on whom or what. */

import { Actor, Actors, AgentName, KeyName, MemberName, NamespaceName } from "../ui/names";
import type { ReceiptBody } from "./actions";

export function By({ of, whole }: { of: ReceiptBody; whole?: boolean }) {
  if (of.by === "operator") return <span className="tag">The operator</span>;
  return whole ? <Actors of={of.actor} /> : <Actor of={of.actor} />;
}

export function subjectOf({ action, key_id, agent_id, member_id, namespace_ids: [namespace] }: ReceiptBody) {
  if (action.startsWith("key.") || action === "webhook.rebind") return key_id && <KeyName id={key_id} />;
  if (action.startsWith("agent.")) return agent_id && <AgentName id={agent_id} />;
  if (action.startsWith("member.")) return member_id && <MemberName id={member_id} />;
  return action.startsWith("namespace.") && namespace && <NamespaceName id={namespace} />;
}
