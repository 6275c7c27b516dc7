import { UserRoundPlus } from "lucide-react";
import { answer, api, type Schemas } from "../api/client";
import { usePaged } from "../api/paging";
import { queries, SESSION } from "../api/queries";
import { useSession } from "../api/workspace";
import { Badge, Page, Time } from "../ui/basics";
import { Secret } from "../ui/Code";
import { FormDialog } from "../ui/Dialog";
import { Choice, Group, Input } from "../ui/fields";
import { sentence } from "../ui/format";
import { Pages } from "../ui/states";
import { Table } from "../ui/Table";

type Member = Schemas["Member"];
type Role = Member["role"];

const ROLES: Record<Role, string> = {
  viewer: "Reads and searches.",
  member: "Also adds, edits and forgets.",
  admin: "Also approves, pauses, exports and manages access.",
  owner: "Also lifts a pause and sets limits.",
};

export function MembersPage() {
  const { isAdmin, isOwner, user_id } = useSession();
  const paged = usePaged(["members"], (cursor) => answer(api.GET("/v1/members", { params: { query: { cursor } } })));
  const invite = (
    <FormDialog
      title="Invite somebody"
      button={{ look: "primary", icon: UserRoundPlus, children: "Invite" }}
      submit="Make a link"
      send={({ text }) =>
        answer(api.POST("/v1/members", { body: { email: text("email"), role: text("role") as Role } }))
      }
      afterwards={({ link }) => <Secret label="Invitation link">{link}</Secret>}
    >
      <Input label="Email" name="email" type="email" required hint="No mail is sent. You get a link to pass on." />
      <Roles current="member" />
    </FormDialog>
  );
  return (
    <Page title="Members" lede="The people who can sign in to this workspace." actions={isAdmin && invite}>
      <Pages paged={paged} empty={null}>
        {(rows) => (
          <Table
            rows={rows}
            columns={{
              Email: (member) => (
                <div className="row">
                  <strong>{member.email}</strong>
                  {member.id === user_id && <Badge>You</Badge>}
                  {member.status === "invited" && <Badge tone="warn">Invited</Badge>}
                </div>
              ),
              Role: (member) => sentence(member.role),
              Added: (member) => <Time at={member.created_at} />,
            }}
            actions={isAdmin ? (member) => (isOwner || member.role !== "owner") && <Actions of={member} /> : undefined}
          />
        )}
      </Pages>
    </Page>
  );
}

function Roles({ current }: { current: Role }) {
  const { isOwner } = useSession();
  const offered = Object.entries(ROLES).filter(([role]) => isOwner || role !== "owner");
  return (
    <Group legend="Role">
      {offered.map(([role, hint]) => (
        <Choice
          key={role}
          type="radio"
          name="role"
          value={role}
          label={sentence(role)}
          hint={hint}
          defaultChecked={role === current}
        />
      ))}
    </Group>
  );
}

function Actions({ of }: { of: Member }) {
  const params = { path: { member_id: of.id } };
  return (
    <>
      <FormDialog
        title={of.email}
        button={{ look: "quiet", children: "Change role" }}
        submit="Save"
        send={({ text }) => api.PATCH("/v1/members/{member_id}", { params, body: { role: text("role") as Role } })}
        onDone={() => queries.invalidateQueries({ queryKey: SESSION })}
      >
        <Roles current={of.role} />
      </FormDialog>
      <FormDialog
        title={`Remove ${of.email}?`}
        button={{ look: "quiet", children: "Remove" }}
        submit="Remove"
        danger
        send={() => api.DELETE("/v1/members/{member_id}", { params })}
      >
        <p>Their sessions and links end at once. Keys that they created go on working.</p>
      </FormDialog>
    </>
  );
}
