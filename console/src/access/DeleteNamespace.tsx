import { answer, api, FieldError, hasCode, type Schemas } from "../api/client";
import { everyRow } from "../api/paging";
import { readKeys, readWorkspace, useNamespaces } from "../api/workspace";
import { rulesOf } from "../control/RulesPage";
import { FormDialog } from "../ui/Dialog";
import { optionsOf, Select } from "../ui/fields";
import { counted } from "../ui/format";
import { type Consequence, NeedsConfirming } from "../ui/Modal";
import { keyEnding } from "./KeysPage";

type Namespace = Schemas["NamespaceWithStats"];

const memories = (count: number) => counted(count, "memory", "memories");

export function DeleteNamespace({ of }: { of: Namespace }) {
  const path = { namespace_id: of.id };
  const others = optionsOf(useNamespaces().filter(({ id, moving_to }) => id !== of.id && !moving_to));
  return (
    <FormDialog
      title={`Delete ${of.name}?`}
      button={{ look: "quiet", children: "Delete" }}
      submit="Delete"
      danger
      confirm={async ({ optional }) => {
        const target = optional("move_to");
        if (!target && of.memory_count) throw new FieldError("move_to", "Choose where its memories go.");
        return target ? consequenceOfMove(of.id, target) : undefined;
      }}
      send={({ optional, isConfirmed }) => {
        const move_to = optional("move_to");
        const query = move_to ? { move_to } : { erase_retired: isConfirmed };
        return api.DELETE("/v1/namespaces/{namespace_id}", { params: { path, query } }).catch(askBeforeErasing);
      }}
    >
      <p>
        It holds {counted(of.memory_count, "active memory", "active memories")}. Keys that are bound to it lose that
        binding.
      </p>
      <Select
        label="Move what it holds to"
        name="move_to"
        options={[["", of.memory_count ? "Choose a namespace" : "Nowhere"], ...others]}
      />
    </FormDialog>
  );
}

function askBeforeErasing(error: unknown): never {
  if (!hasCode(error, "namespace_holds_retired")) throw error;
  const count = `${error.details.exact ? "" : "at least "}${memories(Number(error.details.retired))}`;
  throw new NeedsConfirming({
    title: `Erase ${count}?`,
    action: "Erase and delete",
    text: (
      <p>
        The namespace still holds <strong>{count}</strong>, forgotten or superseded. Deleting it erases what it holds
        for good. To keep that, cancel and choose a namespace to move it to.
      </p>
    ),
  });
}

/** Read afresh, since the list may be old. */
async function consequenceOfMove(sourceId: string, targetId: string): Promise<Consequence> {
  const [namespaces, keys, workspace] = await Promise.all([
    everyRow((cursor) => answer(api.GET("/v1/namespaces", { params: { query: { cursor, include: "stats" } } }))),
    everyRow(readKeys),
    readWorkspace(),
  ]);
  const [source, target] = [sourceId, targetId].map((id) => namespaces.find((each) => each.id === id) as Namespace);
  if (!source || !target) throw new Error("One of the two namespaces has just been deleted.");
  const gaining = keys.filter(
    ({ revoked_at, namespace_ids }) =>
      !revoked_at && namespace_ids.includes(targetId) && !namespace_ids.includes(sourceId),
  );
  const rules = rulesOf(workspace).filter(({ match }) => match.namespace_id === sourceId);
  return {
    title: `Move ${memories(source.memory_count)} to ${target.name}?`,
    action: "Move and delete",
    text: (
      <>
        <p>
          They will be mixed with those of {target.name}, along with any that were forgotten. This cannot be undone.
        </p>
        {gaining.length ? (
          <div>
            <strong>{counted(gaining.length, "key")} that cannot read them now will be able to:</strong>
            <ul>
              {gaining.map((key) => (
                <li key={key.id}>
                  <bdi>{key.name}</bdi> <code>{keyEnding(key)}</code>
                </li>
              ))}
            </ul>
          </div>
        ) : (
          <p>No key gains access to them.</p>
        )}
        {source.require_scope && !target.require_scope && <p>Keys will be able to read them without naming a scope.</p>}
        {rules.length > 0 && (
          <p>
            {counted(rules.length, "write rule")} for {source.name} will no longer apply.
          </p>
        )}
      </>
    ),
  };
}
