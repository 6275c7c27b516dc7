import { Plus } from "lucide-react";
import { Link } from "react-router";
import { answer, api, type Schemas } from "../api/client";
import { usePaged } from "../api/paging";
import { useSession } from "../api/workspace";
import { modeName, SENSITIVE_KINDS, SENSITIVE_MODES, type SensitiveMode } from "../control/sensitive";
import { Badge, Page, Time } from "../ui/basics";
import { FormDialog } from "../ui/Dialog";
import { useEdit } from "../ui/editing";
import type { Values } from "../ui/Form";
import { Choice, Input, Select } from "../ui/fields";
import { figure } from "../ui/format";
import { Pages } from "../ui/states";
import { Table } from "../ui/Table";
import { DeleteNamespace } from "./DeleteNamespace";

type Namespace = Schemas["NamespaceWithStats"];
type Kind = keyof typeof SENSITIVE_KINDS;
/** A kind without a mode follows the workspace. */
type Settings = { name: string; require_scope: boolean } & Record<Kind, string>;

const KINDS = Object.keys(SENSITIVE_KINDS) as Kind[];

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
      send={createNamespace}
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
  const params = { path: { namespace_id: of.id } };
  const edit = useEdit<Schemas["Namespace"], Settings>({
    of,
    read: () => answer(api.GET("/v1/namespaces/{namespace_id}", { params })),
    fieldsOf: settingsOf,
    write({ name, require_scope, ...modes }, latest) {
      const sensitive_data = Object.keys(modes).length ? overrideOf({ ...settingsOf(latest), ...modes }) : undefined;
      const body = { name, require_scope, sensitive_data, version: latest.version };
      return answer(api.PATCH("/v1/namespaces/{namespace_id}", { params, body }));
    },
    describe: (field, value) =>
      field in SENSITIVE_KINDS ? `${SENSITIVE_KINDS[field as Kind]} to “${modeName(value)}”` : `the name to “${value}”`,
  });
  return (
    <>
      <FormDialog
        title="Edit namespace"
        button={{ look: "quiet", children: "Edit" }}
        submit="Save"
        send={(values) => edit.save(typedSettings(values))}
      >
        {edit.fields((shown) => (
          <Fields of={shown} />
        ))}
      </FormDialog>
      {!of.is_default && <DeleteNamespace of={of} />}
    </>
  );
}

function Fields({ of }: { of?: Schemas["Namespace"] }) {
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

const modesBy = (modeOf: (kind: Kind) => string | undefined) =>
  Object.fromEntries(KINDS.map((kind) => [kind, modeOf(kind) ?? ""])) as Record<Kind, string>;

function settingsOf({ name, require_scope, sensitive_data: own }: Schemas["Namespace"]): Settings {
  return { name, require_scope, ...modesBy((kind) => (typeof own === "string" ? own : own?.[kind])) };
}

function typedSettings({ text, checked }: Values): Settings {
  return { name: text("name"), require_scope: checked("require_scope"), ...modesBy(text) };
}

function overrideOf(settings: Settings) {
  const modes = KINDS.filter((kind) => settings[kind]).map((kind) => [kind, settings[kind] as SensitiveMode]);
  return modes.length ? Object.fromEntries(modes) : null;
}

function createNamespace(values: Values) {
  const settings = typedSettings(values);
  const { name, require_scope } = settings;
  return api.POST("/v1/namespaces", { body: { name, require_scope, sensitive_data: overrideOf(settings) } });
}
