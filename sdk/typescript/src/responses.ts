/** Parses a response into its JSON body, or into the error that it stands for. */

import * as errors from "./errors.js";

const BY_STATUS: Record<number, typeof errors.CounterfoilError> = {
  400: errors.InvalidRequest,
  401: errors.Unauthenticated,
  402: errors.OverPlan,
  403: errors.Forbidden,
  404: errors.NotFound,
  409: errors.Conflict,
  413: errors.InvalidRequest,
  415: errors.InvalidRequest,
  422: errors.InvalidRequest,
  423: errors.Paused,
  429: errors.RateLimited,
};

export interface RawResponse {
  host: string;
  status: number;
  headers: Headers;
  text: string;
}

export function parseBody<T>(response: RawResponse): T {
  const body = tryParseJson(response);
  if (body === undefined) throw parseError(response);
  return body;
}

export function parseError(response: RawResponse): errors.CounterfoilError {
  const { host, status, headers } = response;
  const problem = tryParseJson(response)?.error;
  const seconds = headers.get("retry-after") ?? "";
  const options = {
    status,
    details: problem?.details,
    retryAfter: /^\d+$/.test(seconds) ? Number(seconds) : undefined,
  };
  const Kind = BY_STATUS[status] ?? (status >= 500 ? errors.Unavailable : errors.CounterfoilError);
  if (typeof problem?.code !== "string") {
    const message = `${host} answered ${status}, and not as Counterfoil does. Is the URL right?`;
    return new Kind(message, "unexpected_answer", options);
  }
  return new (problem.code === "approval_required" ? errors.ApprovalRequired : Kind)(
    problem.message,
    problem.code,
    options,
  );
}

function tryParseJson({ text }: RawResponse) {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
