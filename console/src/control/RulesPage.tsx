import { Plus, Scale } from "lucide-react";
import { FieldError, hasCode, type Schemas } from "../api/client";
import { usePaged } from "../api/paging";
import { changeWorkspace, readWorkspace, useSession } from "../api/workspace";
import { Badge, Page } from "../ui/basics";
import { FormDialog } from "../ui/Dialog";
import type { Values } from "../ui/Form";
import { Choice, Group } from "../ui/fields";
import type { Consequence } from "../ui/Modal";
import { Empty, Pages } from "../ui/states";
import { Table } from "../ui/Table";
import { isEmpty, PatternFields, PatternTags, patternOf } from "./patterns";

type Rule = Schemas["WriteRule"];

export const rulesOf = (workspace: Schemas["Workspace"]) => (workspace.write_rules ?? []) as Rule[];

/** A rule is known by what it says, which stays the same when others are added or removed. */
const idOf = ({ match, action }: Rule) =>
  JSON.stringify([
    action,
    Object.entries(match)
      .filter(([, value]) => value !== undefined)
      .sort(),
  ]);

/** The API replaces the whole list, so a change that meets a colleague's is made again on top of theirs. */
async function changeRules(change: (rules: Rule[]) => Rule[], triesLeft = 3): Promise<void> {
  const workspace = await readWorkspace();
  const rules = change(rulesOf(workspace));
  if (rules.length === rulesOf(workspace).length) return;
  try {
    await changeWorkspace({ write_rules: rules, version: workspace.version });
  } catch (error) {
    if (!triesLeft || !hasCode(error, "version_conflict")) throw error;
    await changeRules(change, triesLeft - 1);
  }
}

async function readRules() {
  const byId = new Map(rulesOf(await readWorkspace()).map((rule) => [idOf(rule), rule]));
  return { data: [...byId].map(([id, rule]) => ({ id, rule })) };
}

export function RulesPage() {
  const { isAdmin } = useSession();
  const paged = usePaged(["rules"], readRules, () => 15_000);
  const empty = (
    <Empty icon={Scale} title="No rules yet">
      A rule could hold anything about salaries for your approval, or keep one agent out of a namespace.
    </Empty>
  );
  return (
    <Page
      title="Write rules"
      lede="Refuse some writes, or have a person asked first. Where both match, the write is refused."
      actions={isAdmin && <AddRule />}
    >
      <Pages paged={paged} empty={empty}>
        {(rows) => (
          <Table
            rows={rows}
            columns={{
              "When a write matches": ({ rule }) => <PatternTags of={rule.match} />,
              Then: ({ rule }) => <Action of={rule} />,
            }}
            actions={isAdmin ? ({ rule }) => <RemoveRule rule={rule} /> : undefined}
          />
        )}
      </Pages>
    </Page>
  );
}

function Action({ of }: { of: Rule }) {
  return of.action === "ask" ? <Badge tone="warn">Ask a person</Badge> : <Badge tone="bad">Refuse</Badge>;
}

async function questionEmptyRule(values: Values): Promise<Consequence | undefined> {
  if (!isEmpty(patternOf(values))) return undefined;
  if (values.text("action") === "deny") {
    throw new FieldError("q", "Fill in at least one condition. To refuse every write, use Pause writes.");
  }
  return {
    title: "Hold every write?",
    action: "Hold every write",
    text: <p>This rule has no condition, so nothing will be stored until a person approves it.</p>,
  };
}

function addRule(values: Values) {
  const rule = { match: patternOf(values), action: values.text("action") as Rule["action"] };
  return changeRules((rules) => (rules.some((each) => idOf(each) === idOf(rule)) ? rules : [...rules, rule]));
}

function AddRule() {
  return (
    <FormDialog
      title="Add a rule"
      button={{ look: "primary", icon: Plus, children: "Add rule" }}
      submit="Add"
      confirm={questionEmptyRule}
      send={addRule}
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
  const others = (rules: Rule[]) => rules.filter((each) => idOf(each) !== idOf(rule));
  return (
    <FormDialog
      title="Remove this rule?"
      button={{ look: "quiet", children: "Remove" }}
      submit="Remove"
      danger
      send={() => changeRules(others)}
    >
      <div className="row">
        <Action of={rule} />
        <PatternTags of={rule.match} />
      </div>
      <p>Writes that match it will be stored without a check, unless another rule covers them.</p>
    </FormDialog>
  );
}
