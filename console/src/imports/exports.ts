/** Imports a file that Export made, a memory for each row. The server refuses it as one document. */

import { ApiError, answer, api, hasCode, type Schemas } from "../api/client";
import { parseExactly } from "../api/json";
import { patiently } from "../api/paging";
import { memories, withRedactions } from "../memories/wording";
import { counted, figure } from "../ui/format";
import type { Outcome, Place } from "./outcomes";

type Row = Schemas["ImportedMemory"];

const FORMAT = "agentics-memories/1";
const MOST_ROWS = 100;
/** A character takes up to three bytes, and a Lambda takes 6 MB. */
const MOST_CHARACTERS = 1_200_000;

export interface Progress {
  sent: number;
  stored: number;
  duplicates: number;
  redacted: string[];
  /** How many rows each reason left out. */
  refused: Record<string, number>;
}

/** Gives the rows of an export, and nothing for any other file. */
export async function readExport(file: File): Promise<Row[] | undefined> {
  try {
    if (!/^\s*\{/.test(await file.slice(0, 100).text())) return undefined;
    const page = parseExactly(await file.text());
    return page.format === FORMAT && Array.isArray(page.data) ? page.data : undefined;
  } catch {
    // Sending it as a document finds out what is wrong with it.
    return undefined;
  }
}

function batchAt(rows: Row[], start: number, most: number): Row[] {
  let size = 0;
  const fits = (row: Row, at: number) => {
    size += JSON.stringify(row).length;
    return at === 0 || size <= MOST_CHARACTERS;
  };
  return rows.slice(start, start + most).filter(fits);
}

/** Goes on from `resumed`. A row keeps its own scope, and its namespace unless another is chosen. */
export async function sendExport(
  every: Row[],
  { namespace, scope }: Place,
  approvalId: string | undefined,
  resumed: Progress | undefined,
  report: (progress: Progress, message: string) => void,
): Promise<Partial<Outcome>> {
  const rows = every.filter((row) => (row?.state ?? "live") === "live");
  if (!rows.length) throw new Error("This export holds no live memories.");
  const progress = resumed ?? { sent: 0, stored: 0, duplicates: 0, redacted: [], refused: {} };
  let [most, approval_id] = [MOST_ROWS, approvalId];

  async function sendBatch(): Promise<Schemas["BatchAccepted"]> {
    const data = batchAt(rows, progress.sent, most).map((row) => ({ ...row, scope: row?.scope ?? scope }));
    try {
      return await answer(api.POST("/v1/memories/import", { body: { format: FORMAT, data, namespace, approval_id } }));
    } catch (error) {
      const isTooLarge = hasCode(error, "rate_limited") && error.details.batch_too_large;
      const limit = isTooLarge ? Number((error as ApiError).details.limit) : 0;
      if (!limit || limit >= data.length) throw error;
      most = limit;
      return sendBatch();
    }
  }

  while (progress.sent < rows.length) {
    report(progress, `Sent ${figure(progress.sent)} of ${memories(rows.length)}…`);
    for (const result of (await patiently(sendBatch)).data) tally(progress, result);
    approval_id = undefined;
  }
  return summary(progress, every.length - rows.length);
}

function reasonOf({ code, message, details }: Schemas["Failure"]["error"]) {
  // A row has no form, so the API's own words, which name its field, say more.
  if (code === "invalid_request") return message;
  if (code !== "namespace_not_found") return new ApiError(0, code, message, details).message;
  return `There is no namespace “${details?.namespace}”. Create it, or choose one above for every row, and try again.`;
}

function tally(progress: Progress, result: Schemas["BatchAccepted"]["data"][number]) {
  progress.sent++;
  if ("error" in result) {
    const message = reasonOf(result.error);
    progress.refused[message] = (progress.refused[message] ?? 0) + 1;
  } else {
    progress[result.duplicate ? "duplicates" : "stored"]++;
    progress.redacted = [...new Set([...progress.redacted, ...result.redacted])];
  }
}

function summary({ sent, stored, duplicates, redacted, refused }: Progress, notLive: number): Partial<Outcome> {
  const left = sent - stored - duplicates;
  const counts = [
    `Imported ${memories(stored)} from this export`,
    duplicates && `Stored already: ${figure(duplicates)}`,
    notLive && `Skipped as not live: ${figure(notLive)}`,
    left && `Refused: ${figure(left)}`,
  ];
  return {
    state: left ? "refused" : "stored",
    message: `${withRedactions(counts.filter(Boolean).join(". "), redacted)}.`,
    details: Object.entries(refused).map(([reason, count]) => `${counted(count, "row")}: ${reason}`),
  };
}
