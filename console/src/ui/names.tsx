/** Ids, shown by their names. One that has no name to be found is shown shortened. */

import { Bot, Folder, KeyRound, type LucideIcon, UserRound } from "lucide-react";
import type { ReactNode } from "react";
import type { Schemas } from "../api/client";
import { useAgents, useKeys, useMembers, useNamespaces } from "../api/workspace";
import { shortId } from "./format";

export function Tag({ icon: Icon, kind, children }: { icon: LucideIcon; kind: string; children: ReactNode }) {
  return (
    <span className="tag" title={kind}>
      <Icon />
      <span className="unseen">{kind}: </span>
      <bdi>{children}</bdi>
    </span>
  );
}

const nameIn = (rows: { id: string; name: string }[], id: string) =>
  rows.find((row) => row.id === id)?.name ?? shortId(id);

export function NamespaceName({ id }: { id: string }) {
  return (
    <Tag icon={Folder} kind="Namespace">
      {nameIn(useNamespaces(id), id)}
    </Tag>
  );
}

export function AgentName({ id }: { id: string }) {
  return (
    <Tag icon={Bot} kind="Agent">
      {nameIn(useAgents(id), id)}
    </Tag>
  );
}

export function KeyName({ id }: { id: string }) {
  return (
    <Tag icon={KeyRound} kind="Key">
      {nameIn(useKeys(id), id)}
    </Tag>
  );
}

export function MemberName({ id }: { id: string }) {
  return (
    <Tag icon={UserRound} kind="Member">
      {useMembers(id).find((row) => row.id === id)?.email ?? shortId(id)}
    </Tag>
  );
}

/** The most particular of those who acted. */
export function Actor({ of }: { of: Partial<Schemas["Provenance"]> }) {
  if (of.agent_id) return <AgentName id={of.agent_id} />;
  if (of.app_id) return <KeyName id={of.app_id} />;
  return of.user_id ? <MemberName id={of.user_id} /> : <span className="tag">Counterfoil</span>;
}
