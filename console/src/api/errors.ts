/** Errors in the console's words. The API's own messages name JSON fields and headers, and are meant for programs. */

type Details = Record<string, unknown>;

/** A failed call. `message` can be shown as it is. */
export class ApiError extends Error {
  constructor(
    readonly status: number,
    readonly code: string,
    readonly apiMessage: string,
    readonly details: Details = {},
  ) {
    super(reworded(code, apiMessage, details));
  }
}

/** What is wrong with one field of a form, by that field's `name`. */
export class FieldError extends Error {
  constructor(
    readonly field: string,
    message: string,
  ) {
    super(message);
  }
}

export function hasCode(error: unknown, code: string): error is ApiError {
  return error instanceof ApiError && error.code === code;
}

const SEND_AGAIN = "Send it again to ask for a new one.";

const BY_CODE: Record<string, string | ((details: Details, message: string) => string)> = {
  agent_not_found: "That agent has been deleted.",
  agent_required: "Choose the agent that it belongs to.",
  approval_denied: "An owner or an admin denied this.",
  approval_expired: `The approval has expired. ${SEND_AGAIN}`,
  approval_mismatch: `The approval was for something else. ${SEND_AGAIN}`,
  approval_required: "This needs an owner's or an admin's approval. It is waiting under Needs you.",
  approval_used: `The approval has been used. ${SEND_AGAIN}`,
  approval_withdrawn: `The approval was withdrawn. ${SEND_AGAIN}`,
  body_too_large: "This is too large to send at once. Split it into parts.",
  content_rejected: ({ kinds }) => `This holds sensitive data (${[kinds].flat().join(", ")}), which is refused here.`,
  csrf: "You signed in again in another tab. Try once more.",
  feature_not_enabled: "Memory is turned off in this workspace. An owner or an admin can turn it on under Settings.",
  idempotency_answer_lost: "This went through, but its answer was lost. Look for it in the list.",
  idempotency_in_progress: "This is still being saved. Try again in a moment.",
  invalid_cursor: "This page of the list is gone. Go back to the first.",
  is_export:
    "This is an export. Stored as one text, it would mix everybody's memories. In a terminal, run “counterfoil import FILE”, which reads mem0's exports too. A whole file from Export can also be dropped under Files.",
  key_not_found: "That key has been revoked.",
  member_not_found: "That member has been removed.",
  namespace_not_empty: "It holds memories. Choose a namespace to move them to.",
  namespace_not_found: "That namespace has been deleted, or never existed.",
  rate_limited: (_, message) =>
    message.startsWith("Too many") ? message : "Too many requests in one minute. Wait a little, then try again.",
  scope_required: "This namespace needs a scope.",
  session_expired: "Your session has ended. Sign in again.",
  version_conflict: "Somebody else changed this after you opened it.",
  webhook_not_found: "That webhook has been deleted.",
  wrong_password: "That is not your password.",
};

/** By the `type` of a validation problem. `limit` is the number in the API's message. */
const BY_PROBLEM: Record<string, (limit: string) => string> = {
  missing: () => "Fill this in.",
  string_too_short: (limit) => (limit === "1" ? "Fill this in." : `Use at least ${limit} characters.`),
  string_too_long: (limit) => `Use at most ${limit} characters.`,
  string_pattern_mismatch: () => "This is not in the expected form.",
  too_long: (limit) => `There can be at most ${limit}.`,
  greater_than_equal: (limit) => `Enter ${limit} or more.`,
  less_than_equal: (limit) => `Enter ${limit} or less.`,
  int_type: () => "Enter a whole number.",
  int_parsing: () => "Enter a whole number.",
  dict_type: () => 'Enter a JSON object, such as {"kind": "decision"}.',
  literal_error: () => "This is not one of the choices.",
};

function reworded(code: string, message: string, details: Details): string {
  const known = BY_CODE[code];
  if (known) return typeof known === "string" ? known : known(details, message);
  const [problem] = (details.problems ?? []) as { type: string; msg: string }[];
  if (problem?.type === "string_pattern_mismatch" && details.field === "email") {
    return "Enter a whole email address, such as ana@example.com.";
  }
  const ofProblem = problem && BY_PROBLEM[problem.type];
  if (ofProblem) return ofProblem(Number(problem.msg.match(/-?\d+/)?.[0]).toLocaleString("en"));
  const prefix = `${details.field}: `;
  return asSentence(problem?.msg ?? (message.startsWith(prefix) ? message.slice(prefix.length) : message));
}

/** Completes a fragment such as "must hold a word", and spells out any `field_name` in it. */
function asSentence(text: string): string {
  const spelled = text.replace(/`([^`]*)`/g, (_, name: string) => name.replaceAll("_", " "));
  const whole = /^(must|is|has|holds|needs|cannot) /.test(spelled) ? `This ${spelled}` : spelled;
  return whole.charAt(0).toUpperCase() + whole.slice(1) + (/[.?!]$/.test(whole) ? "" : ".");
}
