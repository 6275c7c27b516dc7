import type { ReactNode } from "react";
import { baseUrl, type Schemas } from "../api/client";
import { changeWorkspace, useSession, useWorkspace } from "../api/workspace";
import { Facts, Page } from "../ui/basics";
import { Form } from "../ui/Form";
import { Choice, Input, Select } from "../ui/fields";
import { figure, sentence } from "../ui/format";
import { Loaded } from "../ui/states";
import { toast } from "../ui/toasts";
import { ChangePassword } from "./Password";
import { SENSITIVE_MODES, type SensitiveMode } from "./sensitive";

type Props = { of: Schemas["Workspace"] };

const saved = () => toast("Settings saved");

export function SettingsPage() {
  const { isAdmin, isOwner, email, role, workspace_id } = useSession();
  return (
    <Page title="Settings" lede="A change holds from the next request, and has a receipt.">
      <Loaded query={useWorkspace()}>
        {(workspace) => (
          <>
            {isAdmin && <General of={workspace} />}
            {isOwner && <Limits of={workspace} />}
          </>
        )}
      </Loaded>
      <Section title="You" about="Your place in this workspace.">
        <Facts
          of={{
            Email: email,
            Role: sentence(role),
            "Workspace id": <code>{workspace_id}</code>,
            "API address": <code>{baseUrl}</code>,
          }}
        />
        <div className="row end">
          <ChangePassword />
        </div>
      </Section>
    </Page>
  );
}

function Section({ title, about, children }: { title: string; about: string; children: ReactNode }) {
  return (
    <section className="card setting" aria-label={title}>
      <div>
        <h2>{title}</h2>
        <small>{about}</small>
      </div>
      <div className="stack">{children}</div>
    </section>
  );
}

function General({ of }: Props) {
  return (
    <Section title="Workspace" about="What is kept, and for how long.">
      <Form
        submit="Save"
        onDone={saved}
        send={({ text, number, checked }) =>
          changeWorkspace({
            name: text("name"),
            sensitive_data: text("sensitive") as SensitiveMode,
            retention_days: number("retention"),
            memory_enabled: checked("enabled"),
          })
        }
      >
        <Input label="Name" name="name" defaultValue={of.name} required />
        <div className="columns">
          <Select
            label="Sensitive data"
            name="sensitive"
            options={SENSITIVE_MODES}
            defaultValue={of.sensitive_data}
            hint="Emails, phone and card numbers, IBANs, secrets."
          />
          <Input
            label="Days to restore"
            name="retention"
            type="number"
            min={0}
            defaultValue={of.retention_days}
            required
            hint="A forgotten memory is erased after this long."
          />
        </div>
        <Choice
          label="Memory is on"
          name="enabled"
          defaultChecked={of.memory_enabled}
          hint="Off, nothing can be written or searched. Nothing is deleted."
        />
      </Form>
    </Section>
  );
}

function Limits({ of: { limits, operator_limits } }: Props) {
  const field = (name: keyof Schemas["Limits"], label: string) => {
    const ceiling = operator_limits[name] ?? undefined;
    const own = limits[name] === ceiling ? undefined : (limits[name] ?? undefined);
    const placeholder = ceiling === undefined ? "Unlimited" : `${figure(ceiling)}, by your plan`;
    return (
      <Input
        label={label}
        name={name}
        type="number"
        min={0}
        max={ceiling}
        defaultValue={own}
        placeholder={placeholder}
      />
    );
  };
  return (
    <Section title="Limits" about="Past a limit, writes are refused. Reads and deletes never are.">
      <Form
        submit="Save limits"
        onDone={saved}
        send={({ number }) =>
          changeWorkspace({
            limits: { monthly_actions: number("monthly_actions"), stored_memories: number("stored_memories") },
          })
        }
      >
        <div className="columns">
          {field("monthly_actions", "Actions a month")}
          {field("stored_memories", "Stored memories")}
        </div>
      </Form>
    </Section>
  );
}
