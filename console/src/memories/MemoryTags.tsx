import { AtSign, FileText, Route } from "lucide-react";
import type { Schemas } from "../api/client";
import { Actor, NamespaceName, Tag } from "../ui/names";

type Placed = { namespace_id: string } & Partial<Pick<Schemas["Memory"], "scope" | "path" | "source" | "provenance">>;

export function MemoryTags({ of }: { of: Placed }) {
  return (
    <div className="tags">
      <NamespaceName id={of.namespace_id} />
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
      {of.source && (
        <Tag icon={FileText} kind="Source">
          {of.source}
        </Tag>
      )}
      {of.provenance && <Actor of={of.provenance} />}
    </div>
  );
}
