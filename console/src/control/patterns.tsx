/** A pattern says which memories a write rule or a webhook is about. */

import { useState } from "react";
import type { Schemas } from "../api/client";
import { useAgents, useNamespaces } from "../api/workspace";
import { Badge } from "../ui/basics";
import type { Values } from "../ui/Form";
import { Group, Input, NamespaceSelect, optionsOf, Select } from "../ui/fields";
import { AgentName, NamespaceName } from "../ui/names";
import { PatternTrial } from "./PatternTrial";

type Pattern = Schemas["Pattern"];

export function PatternFields({ legend }: { legend: string }) {
  const [typed, setTyped] = useState({ q: "", path: "", metadata: "", scope: "", source: "" });
  const watched = (name: keyof typeof typed) => ({
    name,
    onInput({ currentTarget: { value } }: { currentTarget: { value: string } }) {
      setTyped((before) => ({ ...before, [name]: value.trim() }));
    },
  });
  const exact = (text: string) =>
    /[*%]/.test(text) && <span className="caution">This must match exactly: it has no wildcard.</span>;
  return (
    <Group legend={legend}>
      <Input label="Words" placeholder='salary OR "date of birth"' hint={wordsHint(typed.q)} {...watched("q")} />
      <div className="columns">
        <NamespaceSelect any="Any" />
        <Select label="Written by" name="writer" options={[["", "Any agent"], ...optionsOf(useAgents())]} />
        <Input label="Scope" placeholder="Any" hint={exact(typed.scope)} {...watched("scope")} />
        <Input label="Source" placeholder="Any" hint={exact(typed.source)} {...watched("source")} />
        <Input label="Path" placeholder="projects/%" hint={pathHint(typed.path)} {...watched("path")} />
        <Input label="Metadata" className="mono" placeholder='{"kind": "decision"}' {...watched("metadata")} />
      </div>
      {(typed.q || typed.path || typed.metadata) && (
        <PatternTrial q={typed.q} path={typed.path} metadata={typed.metadata} />
      )}
    </Group>
  );
}

function wordsHint(q: string) {
  const unquoted = q.replace(/"[^"]*"/g, "");
  if (/[,;|、，](?!\d)/.test(unquoted)) {
    const either = q
      .split(/\s*[,;|、，]+\s*/)
      .filter(Boolean)
      .join(" OR ");
    return (
      <span className="caution">
        This needs every one of these words. For any of them, write <code>{either}</code>.
      </span>
    );
  }
  if (/[*%]/.test(unquoted)) return <span className="caution">Words are matched whole: there is no wildcard.</span>;
  return (
    <>
      Every word must be there. Write <code>a OR b</code> for either, <code>"a b"</code> for a phrase, and{" "}
      <code>-a</code> for without.
    </>
  );
}

function pathHint(path: string) {
  if (!path.includes("*")) return "The whole path. % stands for any text.";
  return (
    <span className="caution">
      * is no wildcard here. Write <code>{path.replace(/\*+/g, "%")}</code>.
    </span>
  );
}

export function patternOf({ optional, object }: Values): Pattern {
  return {
    q: optional("q"),
    namespace_id: optional("namespace"),
    agent_id: optional("writer"),
    scope: optional("scope"),
    path: optional("path"),
    source: optional("source"),
    metadata: object("metadata"),
  };
}

export const isEmpty = ({ metadata, ...rest }: Pattern) =>
  !Object.values(rest).some(Boolean) && !Object.keys(metadata ?? {}).length;

export function PatternTags({ of: { namespace_id, agent_id, q, ...rest } }: { of: Pattern }) {
  const namespaces = useNamespaces(namespace_id ?? undefined);
  const isDeleted = namespaces.length > 0 && !namespaces.some(({ id }) => id === namespace_id);
  const given = Object.entries({ words: q, ...rest }).filter(([, value]) => value);
  return (
    <div className="tags">
      {given.map(([name, value]) => (
        <span key={name} className="term">
          {name} <code>{typeof value === "string" ? value : JSON.stringify(value)}</code>
        </span>
      ))}
      {namespace_id &&
        (isDeleted ? (
          <Badge tone="warn">Its namespace is deleted: it matches nothing</Badge>
        ) : (
          <NamespaceName id={namespace_id} />
        ))}
      {agent_id && <AgentName id={agent_id} />}
      {!given.length && !namespace_id && !agent_id && "Every write"}
    </div>
  );
}
