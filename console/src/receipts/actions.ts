import { sentence } from "../ui/format";

export const ACTIONS: Record<string, string> = {
  "memory.write": "Memory written",
  "memory.update": "Memory edited",
  "memory.delete": "Memory deleted",
  "memory.restore": "Memory restored",
  "memory.supersede": "Memory superseded",
  "memory.move": "Memory moved",
  "memory.erase": "Scope erased",
  "memory.recall": "Search",
  "memory.export": "Export",
  "approval.request": "Approval asked",
  "approval.approve": "Approval given",
  "approval.deny": "Approval denied",
  "workspace.create": "Workspace created",
  "workspace.update": "Settings changed",
  "namespace.create": "Namespace created",
  "key.create": "Key created",
  "key.revoke": "Key revoked",
  "agent.create": "Agent created",
  "member.invite": "Member invited",
  "webhook.create": "Webhook created",
};

export const actionName = (action: string) => ACTIONS[action] ?? sentence(action);

/** The fields that every receipt's body has. */
export interface ReceiptBody {
  at: string;
  actor: { user_id?: string; agent_id?: string; app_id?: string };
  namespace_ids: string[];
  memory_id?: string;
}

export const bodyOf = (receipt: { body: object }) => receipt.body as ReceiptBody;
