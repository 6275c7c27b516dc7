/** A pattern says which memories a write rule or a webhook is about. */

import type { Schemas } from "../api/client";
import { useAgents } from "../api/workspace";
import type { Values } from "../ui/Form";
import { Group, Input, NamespaceSelect, optionsOf, Select } from "../ui/fields";
import { AgentName, NamespaceName } from "../ui/names";

type Pattern = Schemas["Pattern"];

export function PatternFields({ legend }: { legend: string }) {
  return (
    <Group legend={legend}>
      <Input label="Words" name="q" placeholder='salary OR "date of birth"' />
      <div className="columns">
        <NamespaceSelect any="Any" />
        <Select label="Written by" name="writer" options={[["", "Any agent"], ...optionsOf(useAgents())]} />
        <Input label="Scope" name="scope" placeholder="Any" />
        <Input label="Path" name="path" placeholder="projects/%" />
        <Input label="Source" name="source" placeholder="Any" />
        <Input label="Metadata" name="metadata" className="mono" placeholder='{"kind": "decision"}' />
      </div>
    </Group>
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

export function PatternTags({ of: { namespace_id, agent_id, q, ...rest } }: { of: Pattern }) {
  const given = Object.entries({ words: q, ...rest }).filter(([, value]) => value);
  return (
    <div className="tags">
      {given.map(([name, value]) => (
        <span key={name} className="term">
          {name} <code>{typeof value === "string" ? value : JSON.stringify(value)}</code>
        </span>
      ))}
      {namespace_id && <NamespaceName id={namespace_id} />}
      {agent_id && <AgentName id={agent_id} />}
      {!given.length && !namespace_id && !agent_id && "Every write"}
    </div>
  );
}
