/** Keeps a list still while it is read again, so that no row slides under the pointer. */

import { useState } from "react";

/**
 * - `steady`: rows that others add wait to be shown. The person's own change shows all that is new.
 * - `strict`: new rows always wait, and a row that others remove stays until the person does something.
 * - `live`: every change shows at once, for a list that is only watched.
 */
export type Steadiness = "steady" | "strict" | "live";

interface Reading<Row> {
  data: Row[];
  next_cursor?: string | null;
  /** Which page of which list it is, and how many refreshes the person had caused before it was read. */
  origin: { list: string; refresh: number };
}

interface Shown<Row> {
  reading?: Reading<Row>;
  rows: Row[];
  /** The cursor that follows `rows`. */
  following?: string | null;
}

const idOf = (row: { id?: unknown; job_id?: unknown; version?: unknown }) => row.id ?? row.job_id ?? row.version;

const whole = <Row>(reading?: Reading<Row>): Shown<Row> => ({
  reading,
  rows: reading?.data ?? [],
  following: reading?.next_cursor,
});

export function useSteadyRows<Row extends object>(reading: Reading<Row> | undefined, mode: Steadiness = "steady") {
  const [before, setShown] = useState(whole(reading));
  const shown = before.reading === reading ? before : updated(before, reading, mode);
  if (shown !== before) setShown(shown);
  const ids = new Set(shown.rows.map(idOf));
  const count = reading?.data.filter((row) => !ids.has(idOf(row))).length;
  const waiting = count ? { count, show: () => setShown(whole(reading)) } : undefined;
  return { rows: shown.rows, following: shown.following, waiting };
}

function updated<Row extends object>(shown: Shown<Row>, reading: Reading<Row> | undefined, mode: Steadiness) {
  const last = shown.reading;
  if (!reading || !last || mode === "live" || last.origin.list !== reading.origin.list) return whole(reading);
  const isOwn = last.origin.refresh !== reading.origin.refresh;
  if ((isOwn && mode === "steady") || !(last.data.length || shown.rows.length)) return whole(reading);

  const fresh = new Map(reading.data.map((row) => [idOf(row), row]));
  const ids = new Set(shown.rows.map(idOf));
  const lastShown = reading.data.findLastIndex((row) => ids.has(idOf(row)));
  // Rows after the last one shown move nothing, so they need not wait.
  const appended = lastShown < 0 ? [] : reading.data.slice(lastShown + 1);
  const anyWaits = reading.data.some((row) => !ids.has(idOf(row)) && !appended.includes(row));
  // Waiting rows may have pushed the last rows on to the next page.
  const isPushed = anyWaits && reading.next_cursor && !appended.length;
  const pushedFrom = isPushed ? shown.rows.findLastIndex((row) => fresh.has(idOf(row))) + 1 : Infinity;
  const stays = (at: number) => at >= pushedFrom || (mode === "strict" && !isOwn);
  const kept = shown.rows.flatMap((row, at) => fresh.get(idOf(row)) ?? (stays(at) ? row : []));
  return { reading, rows: [...kept, ...appended], following: isPushed ? shown.following : reading.next_cursor };
}
