import { Plus } from "lucide-react";
import { Link } from "react-router";
import { answer, api, type Schemas } from "../api/client";
import { usePaged } from "../api/paging";
import { useNamespaces, useSession } from "../api/workspace";
import { SENSITIVE_KINDS, SENSITIVE_MODES, type SensitiveMode } from "../control/sensitive";
import { Badge, Page, Time } from "../ui/basics";
import { FormDialog } from "../ui/Dialog";
import type { Values } from "../ui/Form";
import { Choice, Input, optionsOf, Select } from "../ui/fields";
import { counted, figure } from "../ui/format";
import { Pages } from "../ui/states";
import { Table } from "../ui/Table";

type Namespace = Schemas["NamespaceWithStats"];

export function NamespacesPage() {
  const { isAdmin } = useSession();
  const paged = usePaged(
    ["namespaces"],
    async (cursor) => {
      const page = await answer(api.GET("/v1/namespaces", { params: { query: { cursor, include: "stats" } } }));
      return { ...page, data: page.data as Namespace[] };
    },
    (rows) => rows.some((row) => row.moving_to) && 2000,
  );
  const create = (
    <FormDialog
      title="New namespace"
      button={{ look: "primary", icon: Plus, children: "New namespace" }}
      submit="Create"
      send={(values) => api.POST("/v1/namespaces", { body: settingsOf(values) })}
    >
      <Fields />
    </FormDialog>
  );
  return (
    <Page
      title="Namespaces"
      lede="Keep projects apart. A key reaches only the namespaces that it is bound to."
      actions={isAdmin && create}
    >
      <Pages paged={paged} empty={null}>
        {(rows) => (
          <Table
            rows={rows}
            columns={{
              Name: (row) => (
                <div className="row">
                  <Link to={`/memories?namespace=${row.id}`}>{row.name}</Link>
                  {row.is_default && <Badge>Default</Badge>}
                  {row.require_scope && <Badge>Needs a scope</Badge>}
                  {row.moving_to && <Badge tone="warn">Moving out</Badge>}
                </div>
              ),
              Memories: (row) => figure(row.memory_count),
              "Last write": (row) => (row.last_activity_at ? <Time at={row.last_activity_at} /> : "Never"),
            }}
            actions={isAdmin ? (row) => <Actions of={row} /> : undefined}
          />
        )}
      </Pages>
    </Page>
  );
}

function Actions({ of }: { of: Namespace }) {
  const path = { namespace_id: of.id };
  const others = optionsOf(useNamespaces().filter(({ id }) => id !== of.id));
  return (
    <>
      <FormDialog
        title="Edit namespace"
        button={{ look: "quiet", children: "Edit" }}
        submit="Save"
        send={(values) => api.PATCH("/v1/namespaces/{namespace_id}", { params: { path }, body: settingsOf(values) })}
      >
        <Fields of={of} />
      </FormDialog>
      {!of.is_default && (
        <FormDialog
          title={`Delete ${of.name}?`}
          button={{ look: "quiet", children: "Delete" }}
          submit="Delete"
          danger
          send={({ optional }) =>
            api.DELETE("/v1/namespaces/{namespace_id}", { params: { path, query: { move_to: optional("to") } } })
          }
        >
          <p>It holds {counted(of.memory_count, "memory", "memories")}. Keys that are bound to it lose that binding.</p>
          <Select
            label="Move what it holds to"
            name="to"
            options={of.memory_count ? others : [["", "Nowhere"], ...others]}
          />
          {!of.memory_count && <p>With nowhere to go, its forgotten and superseded memories are erased for good.</p>}
        </FormDialog>
      )}
    </>
  );
}

function Fields({ of }: { of?: Namespace }) {
  const own = of?.sensitive_data;
  return (
    <>
      <Input label="Name" name="name" defaultValue={of?.name} required />
      <Choice
        label="Require a scope"
        name="require_scope"
        defaultChecked={of?.require_scope}
        hint="A key's call without one is refused, so a forgotten filter cannot mix up end users."
      />
      <details open={Boolean(own)}>
        <summary>Sensitive data</summary>
        <div className="columns">
          {Object.entries(SENSITIVE_KINDS).map(([kind, label]) => (
            <Select
              key={kind}
              label={label}
              name={kind}
              options={[["", "As the workspace"], ...SENSITIVE_MODES]}
              defaultValue={typeof own === "string" ? own : own?.[kind]}
            />
          ))}
        </div>
      </details>
    </>
  );
}

function settingsOf({ text, checked }: Values): Schemas["NamespaceIn"] {
  const modes = Object.keys(SENSITIVE_KINDS)
    .filter(text)
    .map((kind) => [kind, text(kind) as SensitiveMode]);
  return {
    name: text("name"),
    require_scope: checked("require_scope"),
    sensitive_data: modes.length ? Object.fromEntries(modes) : null,
  };
}
