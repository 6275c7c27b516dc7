/**
 * Gives every change an `Idempotency-Key`. Until a change has had a definite answer, sending the same again reuses its
 * key, so a double click or a retry after a lost answer takes effect once.
 */

const unanswered = new Map<string, { key: string; isLost: boolean }>();

/** They change nothing, or hold a password, which must not be kept. */
const UNTRACKED = /\/v1\/(session|memories\/search|recall|patterns)/;

// `crypto.randomUUID` is missing on plain HTTP.
const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

export async function fetchIdempotently(request: Request): Promise<Response> {
  if (request.method === "GET" || UNTRACKED.test(request.url)) return fetch(request);
  const agent = request.headers.get("x-agentics-agent");
  const change = JSON.stringify([request.method, request.url, agent, await request.clone().text()]);
  const attempt = { key: unanswered.get(change)?.key ?? newKey(), isLost: false };
  unanswered.set(change, attempt);
  request.headers.set("Idempotency-Key", attempt.key);
  let response: Response;
  try {
    response = await fetch(request);
    await response.clone().arrayBuffer();
  } catch (error) {
    attempt.isLost = true;
    throw error;
  }
  const isRunning = response.status === 409 && response.headers.has("Retry-After");
  attempt.isLost = isRunning || response.status === 429 || response.status >= 500;
  if (!attempt.isLost) unanswered.delete(change);
  // A later change may have undone a lost one, whose repeat must then take effect anew.
  if (response.ok) for (const [other, { isLost }] of unanswered) if (isLost) unanswered.delete(other);
  return response;
}
