import { Bot, Plus } from "lucide-react";
import { Link } from "react-router";
import { answer, api, baseUrl, type Schemas } from "../api/client";
import { usePaged } from "../api/paging";
import { useKeys } from "../api/workspace";
import { mcpSettings } from "../start/snippets";
import { Page, Time } from "../ui/basics";
import { Secret } from "../ui/Code";
import { FormDialog } from "../ui/Dialog";
import { Input } from "../ui/fields";
import { counted } from "../ui/format";
import { Empty, Pages } from "../ui/states";
import { Table } from "../ui/Table";
import { NamespaceChoices } from "./KeysPage";

export function AgentsPage() {
  const paged = usePaged(["agents"], (cursor) => answer(api.GET("/v1/agents", { params: { query: { cursor } } })));
  const create = (
    <FormDialog
      title="New agent"
      button={{ look: "primary", icon: Plus, children: "New agent" }}
      submit="Create"
      send={({ text }) => answer(api.POST("/v1/agents", { body: { name: text("name") } }))}
      afterwards={({ token }) => <Secret label="Agent token">{token}</Secret>}
    >
      <Input
        label="Name"
        name="name"
        required
        hint="Its token goes in the x-agentics-agent header, beside an API key."
      />
    </FormDialog>
  );
  const empty = (
    <Empty icon={Bot} title="No agents yet">
      Create one here, or send a name in <code>x-agentics-agent</code> and it registers itself.
    </Empty>
  );
  return (
    <Page title="Agents" lede="Each memory and receipt names the agent behind it." actions={create}>
      <Pages paged={paged} empty={empty}>
        {(rows) => (
          <Table
            rows={rows}
            columns={{
              Name: (agent) => <Link to={`/memories?agent=${agent.id}`}>{agent.name}</Link>,
              Id: (agent) => <code>{agent.id}</code>,
              Created: (agent) => <Time at={agent.created_at} />,
            }}
            actions={(agent) => <Actions of={agent} />}
          />
        )}
      </Pages>
    </Page>
  );
}

function Actions({ of: { id, name } }: { of: Schemas["ListedAgent"] }) {
  const keys = useKeys().filter((key) => key.agent_id === id && !key.revoked_at);
  return (
    <>
      <FormDialog
        title={`Connect ${name} over MCP`}
        button={{ look: "quiet", children: "Connect" }}
        submit="Create its key"
        send={({ all }) =>
          answer(api.POST("/v1/keys", { body: { name, agent_id: id, namespace_ids: all("namespaces") } }))
        }
        afterwards={({ key }) => <Secret label="MCP settings">{mcpSettings(baseUrl, key)}</Secret>}
      >
        <p>Makes a key that acts as this agent, and works over MCP alone.</p>
        <NamespaceChoices />
      </FormDialog>
      <FormDialog
        title={`Delete ${name}?`}
        button={{ look: "quiet", children: "Delete" }}
        submit="Delete"
        danger
        send={() => api.DELETE("/v1/agents/{agent_id}", { params: { path: { agent_id: id } } })}
      >
        <p>Its token, its {counted(keys.length, "key")} and its webhooks stop working. What it wrote stays.</p>
      </FormDialog>
    </>
  );
}
