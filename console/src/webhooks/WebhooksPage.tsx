import { Webhook } from "lucide-react";
import { Link } from "react-router";
import { answer, api } from "../api/client";
import { usePaged } from "../api/paging";
import { PatternTags } from "../control/patterns";
import { useAddress } from "../ui/address";
import { Page } from "../ui/basics";
import { AgentName } from "../ui/names";
import { Empty, Pages } from "../ui/states";
import { Table } from "../ui/Table";
import { NewWebhook } from "./NewWebhook";
import { State, WebhookDrawer } from "./WebhookDrawer";

export function WebhooksPage() {
  const [{ webhook }, change] = useAddress();
  const paged = usePaged(
    ["webhooks"],
    () => answer(api.GET("/v1/webhooks")),
    () => 15_000,
  );
  const open = paged.query.data?.data.find(({ id }) => id === webhook);
  const empty = (
    <Empty icon={Webhook} title="No webhooks yet">
      Have your server told when a memory is added, an import fails or an approval is asked for.
    </Empty>
  );
  return (
    <Page
      title="Webhooks"
      lede="Signed events, sent to your server and retried until it answers."
      actions={<NewWebhook />}
    >
      <Pages paged={paged} empty={empty}>
        {(rows) => (
          <Table
            rows={rows}
            columns={{
              Webhook: (row) => (
                <Link className="cover" to={`?webhook=${row.id}`}>
                  {row.name ?? row.host}
                </Link>
              ),
              Host: (row) => <code>{row.host}</code>,
              Matches: (row) => <PatternTags of={row.pattern} />,
              Agent: (row) => <AgentName id={row.agent_id} />,
              State: (row) => <State of={row} />,
            }}
          />
        )}
      </Pages>
      {open && <WebhookDrawer of={open} onClose={() => change({ webhook: undefined })} />}
    </Page>
  );
}
