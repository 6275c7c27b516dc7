import createClient from "openapi-fetch";
import { parseExactly } from "./json";
import type { components, paths } from "./schema";

export type Schemas = components["schemas"];

/** The API's address: the folder above the console's, whatever prefix stands before it. */
export const baseUrl = new URL("..", location.href).href.replace(/\/$/, "");

export class ApiError extends Error {
  constructor(
    readonly status: number,
    readonly code: string,
    message: string,
    readonly details: Record<string, unknown> = {},
  ) {
    super(message);
  }
}

let csrfToken = "";

export function sendCsrfToken(token: string) {
  csrfToken = token;
}

export const api = createClient<paths>({ baseUrl });

const texts = new WeakMap<Response, string>();

api.use({
  onRequest({ request }) {
    request.headers.set("x-csrf-token", csrfToken);
  },
  async onResponse({ response }) {
    if (response.ok) return void texts.set(response, await response.clone().text());
    const { error } = await response.json().catch(() => ({}));
    const message = error?.message ?? `The server answered ${response.status}. Try again shortly.`;
    throw new ApiError(response.status, error?.code ?? "unknown", message, error?.details);
  },
  onError: () => new ApiError(0, "unreachable", "The server cannot be reached. Check that it is running."),
});

/** The body of a call. A refusal has already been thrown as an `ApiError`. */
export async function answer<T>(call: Promise<{ data?: T; response: Response }>): Promise<T> {
  const { data, response } = await call;
  const text = texts.get(response) ?? "";
  const mayBeRounded = /[:,[]\s*-?\d{16}/.test(text);
  return mayBeRounded ? parseExactly(text) : (data as T);
}

export function hasCode(error: unknown, code: string): error is ApiError {
  return error instanceof ApiError && error.code === code;
}
