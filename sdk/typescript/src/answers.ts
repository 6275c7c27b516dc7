/** Reads a response as an answer, or as the error that it stands for. */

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

export interface Received {
  host: string;
  status: number;
  headers: Headers;
  text: string;
}

export function answerIn<T>(received: Received): T {
  const answer = jsonIn(received);
  if (answer === undefined) throw refusalIn(received);
  return answer;
}

export function refusalIn(received: Received): errors.CounterfoilError {
  const { host, status, headers } = received;
  const problem = jsonIn(received)?.error;
  const seconds = headers.get("retry-after") ?? "";
  const facts = { status, details: problem?.details, retryAfter: /^\d+$/.test(seconds) ? Number(seconds) : undefined };
  const Kind = BY_STATUS[status] ?? (status >= 500 ? errors.Unavailable : errors.CounterfoilError);
  if (typeof problem?.code !== "string") {
    const message = `${host} answered ${status}, and not as Counterfoil does. Is the URL right?`;
    return new Kind(message, "unexpected_answer", facts);
  }
  return new (problem.code === "approval_required" ? errors.ApprovalRequired : Kind)(
    problem.message,
    problem.code,
    facts,
  );
}

function jsonIn({ text }: Received) {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
