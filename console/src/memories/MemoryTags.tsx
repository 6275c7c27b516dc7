import { AtSign, FileText, Route } from "lucide-react";
import type { ReactNode } from "react";
import type { Schemas } from "../api/client";
import { Actor, NamespaceName, Tag } from "../ui/names";

type Placed = Partial<
  Pick<Schemas["MemorySummary"], "namespace_id" | "scope" | "path" | "source" | "provenance" | "imported_from">
>;

/** The file's name or the page's address. */
export function importedFrom({ claimed_provenance }: Pick<Schemas["Memory"], "claimed_provenance">) {
  const name = claimed_provenance?.filename || claimed_provenance?.url;
  return typeof name === "string" ? name : null;
}

export function MemoryTags({ of, children }: { of: Placed; children?: ReactNode }) {
  const source = of.imported_from ?? of.source;
  return (
    <div className="tags">
      {of.namespace_id && <NamespaceName id={of.namespace_id} />}
      {of.scope && (
        <Tag icon={AtSign} kind="Scope">
          {of.scope}
        </Tag>
      )}
      {of.path && (
        <Tag icon={Route} kind="Path">
          {of.path}
        </Tag>
      )}
      {source && (
        <Tag icon={FileText} kind="Source">
          {source}
        </Tag>
      )}
      {of.provenance && <Actor of={of.provenance} />}
      {children}
    </div>
  );
}
