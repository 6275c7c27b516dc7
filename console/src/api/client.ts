import createClient from "openapi-fetch";
import { ApiError } from "./errors";
import { fetchIdempotently } from "./idempotency";
import { parseExactly } from "./json";
import type { components, paths } from "./schema";

export { ApiError, FieldError, hasCode } from "./errors";

export type Schemas = components["schemas"];

/** The API's address: the folder above the console's, whatever prefix stands before it. */
export const baseUrl = new URL("..", location.href).href.replace(/\/$/, "");

/** Empty while nobody is signed in. */
let csrfToken = "";

export function sendCsrfToken(token: string) {
  csrfToken = token;
}

export const api = createClient<paths>({ baseUrl, fetch: fetchIdempotently });

const texts = new WeakMap<Response, string>();

api.use({
  onRequest({ request }) {
    // Pages stay open behind the sign-in form. Their polls would use up the rate limit that signing in needs.
    if (!csrfToken && !request.url.includes("/v1/session")) throw new ApiError(0, "session_expired", "");
    request.headers.set("x-csrf-token", csrfToken);
  },
  async onResponse({ response }) {
    if (response.ok) return void texts.set(response, await response.clone().text());
    const { error } = await response.json().catch(() => ({}));
    const message = error?.message ?? `The server answered ${response.status}. Try again shortly.`;
    throw new ApiError(response.status, error?.code ?? "unknown", message, error?.details);
  },
  onError: () =>
    new ApiError(0, "unreachable", "The server cannot be reached. Check that it is running, then try again."),
});

/** The body of a call. A refusal has already been thrown as an `ApiError`. */
export async function answer<T>(call: Promise<{ data?: T; response: Response }>): Promise<T> {
  const { data, response } = await call;
  const text = texts.get(response) ?? "";
  const mayBeRounded = /[:,[]\s*-?\d{16}/.test(text);
  return mayBeRounded ? parseExactly(text) : (data as T);
}
