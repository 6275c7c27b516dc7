import { useEffect, useRef } from "react";
import type { Schemas } from "../api/client";
import { Marked } from "../search/Marked";
import { useAddress } from "../ui/address";
import { shortId } from "../ui/format";

/** Names a hit's passage for the address, without its text. The receipt ties it to one version. */
export const passageOf = ({ offset, content, truncated, receipt_id }: Schemas["Hit"]) =>
  truncated ? `${offset}-${offset + [...content].length}-${shortId(receipt_id)}` : undefined;

/** The text before, in and after a passage. The API counts code points, where a string counts UTF-16 units. */
function split({ content, receipt_id }: Schemas["Memory"], passage = "") {
  const [start, end, receipt] = passage.split("-");
  if (receipt !== shortId(receipt_id)) return undefined;
  const characters = [...content];
  const between = (from: number, to?: number) => characters.slice(from, to).join("");
  const [from, to] = [Number(start), Number(end)];
  return { before: between(0, from), found: between(from, to), after: between(to) };
}

/** A memory's whole text, marked and scrolled to where the search or the filter matched. */
export function MemoryText({ of }: { of: Schemas["Memory"] }) {
  const [{ q, passage }] = useAddress();
  const box = useRef<HTMLElement>(null);
  const parts = split(of, passage);
  useEffect(() => {
    const find = (selector: string) => box.current?.querySelector<HTMLElement>(selector);
    const match = find(".best") ?? find(".passage");
    if (match) box.current?.scrollTo(0, match.offsetTop - box.current.clientHeight / 3);
  }, []);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a long text scrolls, by keyboard too
    <section ref={box} className="card text memory-text" aria-label="Text" dir="auto" tabIndex={0}>
      {parts ? (
        <>
          {parts.before}
          <mark className="passage">
            <Marked text={parts.found} query={q} />
          </mark>
          {parts.after}
        </>
      ) : (
        <Marked text={of.content} query={q} />
      )}
    </section>
  );
}
