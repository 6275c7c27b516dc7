import type { Schemas } from "../api/client";
import { importedFrom, MemoryTags } from "../memories/MemoryTags";
import { passageOf } from "../memories/MemoryText";
import { Open } from "../ui/address";
import { Time } from "../ui/basics";
import { counted, sentence } from "../ui/format";
import { Notice } from "../ui/states";
import { Marked } from "./Marked";

const SIGNALS = ["meaning", "keywords", "date", "speaker", "neighbours", "run", "reranker"];

const seriesOf = (signal: string) => `series-${SIGNALS.indexOf(signal) + 1}`;

export function Hits({ of, query }: { of: Schemas["MemorySearchResult"]; query: string }) {
  const fullBar = Math.max(...of.hits.map((hit) => hit.score)) || 1;
  return (
    <>
      <div className="row between">
        <h2>{counted(of.hits.length, "hit")}</h2>
        <Open receipt={of.receipt_id}>This search's receipt</Open>
      </div>
      {of.degraded && <Notice tone="warn">This search was less than whole: {of.degraded}</Notice>}
      <ol className="card flush hits">
        {of.hits.map((hit) => (
          <li key={hit.memory_id}>
            <Open memory={hit.memory_id} passage={passageOf(hit)} className="cover text" dir="auto">
              <Marked text={hit.content} query={query} />
            </Open>
            <div className="row between">
              <MemoryTags of={{ ...hit, imported_from: importedFrom(hit) }} />
              <small>
                {hit.location.heading && (
                  <>
                    <bdi>{hit.location.heading}</bdi> ·{" "}
                  </>
                )}
                {hit.location.page && `Page ${hit.location.page} · `}
                <Time at={hit.occurred_at} />
              </small>
            </div>
            <Score of={hit} fullBar={fullBar} />
          </li>
        ))}
      </ol>
    </>
  );
}

function Score({ of: { score, why }, fullBar }: { of: Schemas["Hit"]; fullBar: number }) {
  const signals = Object.entries(why.signals).sort(([a], [b]) => SIGNALS.indexOf(a) - SIGNALS.indexOf(b));
  return (
    <div className="score">
      <div className="bar" role="img" aria-label={why.summary}>
        {signals.map(([name, part]) => (
          <span key={name} className={seriesOf(name)} style={{ width: `${(100 * part) / fullBar}%` }} />
        ))}
      </div>
      <strong>{score.toFixed(2)}</strong>
      <ul className="legend" title={why.summary}>
        {signals.map(([name, part]) => (
          <li key={name}>
            <i className={seriesOf(name)} />
            {sentence(name)} {part.toFixed(2)}
          </li>
        ))}
      </ul>
    </div>
  );
}
