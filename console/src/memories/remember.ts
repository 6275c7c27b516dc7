import { answer, api, type Schemas } from "../api/client";
import { withRedactions } from "./wording";

const MOST_POLLS = 40;

/** Adds a memory, and waits a while for it to become searchable, since lists leave it out until then. */
export async function remember(body: Schemas["MemoryIn"]): Promise<string> {
  const accepted = await answer(api.POST("/v1/memories", { body }));
  const outcome = (words: string) => withRedactions(words, accepted.redacted);
  if (accepted.duplicate) return outcome("That is stored already");
  if (accepted.superseded_by) return outcome("Stored as superseded, since a later memory has its key");
  for (let poll = 0; poll < MOST_POLLS; poll++) {
    const read = answer(api.GET("/v1/ingest/{job_id}", { params: { path: { job_id: accepted.job_id } } }));
    // The memory is stored whatever happens to this read.
    const job = await read.catch(() => undefined);
    if (job?.stage === "done") return outcome("Memory added");
    if (!job || job.terminal) break;
    await new Promise((resolve) => setTimeout(resolve, job.poll_after_ms ?? 500));
  }
  return outcome("Stored, and not yet searchable. Follow it under Import");
}
