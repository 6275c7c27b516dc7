/** What differs between two versions of a memory. */

import { diffLines, diffWordsWithSpace } from "diff";
import { useMemo, useState } from "react";
import type { Schemas } from "../api/client";
import { Facts } from "../ui/basics";
import { counted, exactly, pretty } from "../ui/format";

type Memory = Schemas["Memory"];

/** Characters that stay in view on each side of a change. */
const CONTEXT = 120;
const BUDGET = { timeout: 250 };

const asJson = (value: object | null) => (value && Object.keys(value).length ? pretty(value) : "");

const fieldsOf = (memory: Memory): Record<string, string> => ({
  Metadata: asJson(memory.metadata),
  Scope: memory.scope ?? "",
  Path: memory.path ?? "",
  "Logic path": memory.logic_path ?? "",
  Source: memory.source ?? "",
  Type: memory.memory_type,
  Bucket: memory.bucket,
  Team: memory.team_id ?? "",
  "Semantic key": memory.semantic_key ?? "",
  Importance: String(memory.importance),
  Confidence: String(memory.confidence),
  Happened: exactly(memory.occurred_at),
  Expires: memory.expires_at ? exactly(memory.expires_at) : "",
  "Claimed origin": asJson(memory.claimed_provenance),
});

/** Without `from`, it shows the text and metadata that a memory began with. */
export function Changes({ from, to }: { from?: Memory; to: Memory }) {
  const after = from ? fieldsOf(to) : { Metadata: asJson(to.metadata) };
  const before: Record<string, string> = from ? fieldsOf(from) : after;
  const changed = Object.entries(after).filter(([name, value]) => (from ? value !== before[name] : value));
  const fields = changed.map(([name, value]) => [name, <Diff key={name} from={before[name] ?? ""} to={value} mono />]);
  return (
    <>
      {from?.content !== to.content && <Diff from={(from ?? to).content} to={to.content} />}
      {fields.length > 0 && <Facts of={Object.fromEntries(fields)} />}
    </>
  );
}

/** Compares by words. If two long texts differ too much for that, it compares by lines, and at last as wholes. */
function partsOf(from: string, to: string): { value: string; added?: boolean; removed?: boolean }[] {
  const wholes = [
    { value: from, removed: true },
    { value: to, added: true },
  ];
  return diffWordsWithSpace(from, to, BUDGET) ?? diffLines(from, to, BUDGET) ?? wholes;
}

function Diff({ from, to, mono }: { from: string; to: string; mono?: boolean }) {
  const parts = useMemo(() => (from === to ? [{ value: to }] : partsOf(from, to)), [from, to]);
  const shown = parts.map(({ value, added, removed }, at) => {
    const key = `${at} ${value.length}`;
    if (added) return <ins key={key}>{value}</ins>;
    if (removed) return <del key={key}>{value}</del>;
    return <Unchanged key={key} text={value} head={at > 0 || parts.length === 1} tail={at < parts.length - 1} />;
  });
  return (
    <p
      className={mono ? "diff text mono" : "diff text"}
      dir="auto"
      tabIndex={to.length + from.length > 400 ? 0 : undefined}
    >
      {shown}
    </p>
  );
}

/** A long stretch folds away, but for the ends that border a change. */
function Unchanged({ text, head, tail }: { text: string; head: boolean; tail: boolean }) {
  const [isOpen, setOpen] = useState(false);
  const characters = useMemo(() => [...text], [text]);
  const [start, end] = [head ? CONTEXT : 0, characters.length - (tail ? CONTEXT : 0)];
  if (isOpen || end - start < CONTEXT) return text;
  return (
    <>
      {characters.slice(0, start).join("")}
      <button type="button" onClick={() => setOpen(true)}>
        Show {counted(end - start, "more character")}
      </button>
      {characters.slice(end).join("")}
    </>
  );
}
