import { answer, api } from "../api/client";
import { usePaged } from "../api/paging";
import { actionName, bodyOf } from "../receipts/actions";
import { Open } from "../ui/address";
import { Time } from "../ui/basics";
import { shortId } from "../ui/format";
import { Actor } from "../ui/names";
import { Pages } from "../ui/states";

export const historyOf = (memory_id: string, limit?: number) => (cursor?: string) =>
  answer(api.GET("/v1/memories/{memory_id}/history", { params: { path: { memory_id }, query: { cursor, limit } } }));

export function Versions({ id }: { id: string }) {
  const paged = usePaged(["versions", id], historyOf(id, 20));
  return (
    <>
      <h3>Versions</h3>
      <Pages paged={paged} empty={null}>
        {(versions) => (
          <ol className="timeline" aria-label="Versions">
            {versions.map((each, at) => (
              <li key={each.version}>
                <div className="row">
                  <strong>
                    {each.version}. {actionName(each.action)}
                  </strong>
                  <Actor of={each.actor} />
                  <small>
                    <Time at={each.updated_at} />
                  </small>
                </div>
                {each.content !== versions[at - 1]?.content && (
                  <p className="text clamp" dir="auto">
                    {each.content.slice(0, 1000)}
                  </p>
                )}
                {each.reason && <small>Reason: {each.reason}</small>}
              </li>
            ))}
          </ol>
        )}
      </Pages>
    </>
  );
}

export function MemoryReceipts({ id }: { id: string }) {
  const paged = usePaged(["receipts of", id], (cursor) =>
    answer(api.GET("/v1/receipts", { params: { query: { memory_id: id, cursor, limit: 10 } } })),
  );
  return (
    <>
      <h3>Receipts</h3>
      <Pages paged={paged} empty={<small>None.</small>}>
        {(receipts) => (
          <ul className="card flush" aria-label="Receipts">
            {receipts.map((receipt) => (
              <li key={receipt.id} className="row between">
                <Open receipt={receipt.id} className="cover">
                  {actionName(receipt.action)}
                </Open>
                <small>
                  <Time at={bodyOf(receipt).at} /> · <code>{shortId(receipt.hash)}</code>
                </small>
              </li>
            ))}
          </ul>
        )}
      </Pages>
    </>
  );
}
