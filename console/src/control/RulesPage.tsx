import { Plus, Scale } from "lucide-react";
import { answer, api, type Schemas } from "../api/client";
import { changeWorkspace, useSession, useWorkspace } from "../api/workspace";
import { Badge, Page } from "../ui/basics";
import { FormDialog } from "../ui/Dialog";
import { Choice, Group } from "../ui/fields";
import { Empty, Loaded } from "../ui/states";
import { Table } from "../ui/Table";
import { PatternFields, PatternTags, patternOf } from "./patterns";

type Rule = Schemas["WriteRule"];

const rulesOf = (workspace: Schemas["Workspace"]) => (workspace.write_rules ?? []) as Rule[];

/** The API replaces the whole list, so it is read afresh: a colleague may have changed it. */
async function changeRules(change: (rules: Rule[]) => Rule[]) {
  return changeWorkspace({ write_rules: change(rulesOf(await answer(api.GET("/v1/workspace")))) });
}

export function RulesPage() {
  const { isAdmin } = useSession();
  return (
    <Page
      title="Write rules"
      lede="Refuse some writes, or have a person asked first. Where both match, the write is refused."
      actions={isAdmin && <AddRule />}
    >
      <Loaded query={useWorkspace()}>
        {(workspace) =>
          workspace.write_rules?.length ? (
            <Table
              rows={rulesOf(workspace).map((rule, at) => ({ id: String(at), rule }))}
              columns={{
                "When a write matches": ({ rule }) => <PatternTags of={rule.match} />,
                Then: ({ rule }) =>
                  rule.action === "ask" ? <Badge tone="warn">Ask a person</Badge> : <Badge tone="bad">Refuse</Badge>,
              }}
              actions={isAdmin ? ({ rule }) => <RemoveRule rule={rule} /> : undefined}
            />
          ) : (
            <Empty icon={Scale} title="No rules yet">
              A rule could hold anything about salaries for your approval, or keep one agent out of a namespace.
            </Empty>
          )
        }
      </Loaded>
    </Page>
  );
}

function AddRule() {
  return (
    <FormDialog
      title="Add a rule"
      button={{ look: "primary", icon: Plus, children: "Add rule" }}
      submit="Add"
      send={(values) =>
        changeRules((rules) => [
          ...rules,
          { match: patternOf(values), action: values.text("action") as Rule["action"] },
        ])
      }
    >
      <PatternFields legend="When a write matches all that you fill in" />
      <Group legend="Then">
        <div className="columns">
          <Choice
            type="radio"
            name="action"
            value="ask"
            label="Ask a person"
            hint="It waits under Needs you."
            defaultChecked
          />
          <Choice type="radio" name="action" value="deny" label="Refuse" hint="Nothing is stored." />
        </div>
      </Group>
    </FormDialog>
  );
}

function RemoveRule({ rule }: { rule: Rule }) {
  const others = (rules: Rule[]) => rules.filter((each) => JSON.stringify(each) !== JSON.stringify(rule));
  return (
    <FormDialog
      title="Remove this rule?"
      button={{ look: "quiet", children: "Remove" }}
      submit="Remove"
      danger
      send={() => changeRules(others)}
    >
      <PatternTags of={rule.match} />
    </FormDialog>
  );
}
