/** Verifies that a webhook call came from the server. Calls are signed as Standard Webhooks. */

import { concat, equal, fromBase64, hmac, toBase64, utf8 } from "./bytes.js";
import { InvalidSignature } from "./errors.js";

export interface WebhookEvent {
  id: string;
  type: string;
  timestamp: string;
  workspace_id: string;
  data: Record<string, unknown>;
}

/** Returns the event in a call, or throws `InvalidSignature`. `body` is exactly what was received, unparsed. */
export async function verifyWebhook(
  body: string | Uint8Array,
  headers: Headers | Record<string, string | string[] | undefined>,
  secret: string,
  { toleranceSeconds = 300 } = {},
): Promise<WebhookEvent> {
  const key = fromBase64(secret.trim().replace(/^whsec_/, ""), "The webhook's secret");
  if (!key.length) throw new SyntaxError("The webhook's secret is empty.");
  const header = (name: string) =>
    String(
      (headers instanceof Headers
        ? headers.get(name)
        : Object.entries(headers).find(([each]) => each.toLowerCase() === name)?.[1]) ?? "",
    );
  const sentAt = header("webhook-timestamp");
  if (!/^\d+$/.test(sentAt) || Math.abs(Date.now() / 1000 - Number(sentAt)) > toleranceSeconds) {
    throw new InvalidSignature("The call's webhook-timestamp is missing, or too far from now.", "invalid_signature");
  }
  const raw = typeof body === "string" ? utf8(body) : body;
  const expected = utf8(`v1,${toBase64(await hmac(key, concat(utf8(`${header("webhook-id")}.${sentAt}.`), raw)))}`);
  const signatures = header("webhook-signature").split(" ");
  if (!signatures.some((each) => equal(expected, utf8(each)))) {
    throw new InvalidSignature("No signature of the call matches this secret and body.", "invalid_signature");
  }
  return JSON.parse(new TextDecoder().decode(raw));
}
