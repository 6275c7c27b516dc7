/** The client's errors. Each is a `CounterfoilError`, with a `code` for programs and a message for people. */

interface ErrorFields {
  status?: number;
  details?: Record<string, unknown>;
  retryAfter?: number;
  cause?: unknown;
}

export class CounterfoilError extends Error {
  readonly status: number | undefined;
  readonly details: Record<string, unknown>;
  /** Seconds, if the server said when to try again. */
  readonly retryAfter: number | undefined;

  constructor(
    message: string,
    readonly code: string,
    fields: ErrorFields = {},
  ) {
    super(message, fields);
    this.name = new.target.name;
    this.status = fields.status;
    this.details = fields.details ?? {};
    this.retryAfter = fields.retryAfter;
  }
}

/** 400, or another status for input that cannot be used: 413, 415 or 422. */
export class InvalidRequest extends CounterfoilError {}
/** 401: the key is missing, wrong or revoked. */
export class Unauthenticated extends CounterfoilError {}
/** 402: the workspace is at a limit of its plan. */
export class OverPlan extends CounterfoilError {}
/** 403: the key may not do this. */
export class Forbidden extends CounterfoilError {}
/** 404: it does not exist, or is out of the key's reach. */
export class NotFound extends CounterfoilError {}
/** 409: the request does not fit the current state. */
export class Conflict extends CounterfoilError {}
/** A person must approve first. Then make the same call again, with this id as `approval_id`. */
export class ApprovalRequired extends Conflict {
  get approvalId(): string {
    return String(this.details.approval_id);
  }
}
/** 423: the owner has paused writes. */
export class Paused extends CounterfoilError {}
/** 429, after any retries. */
export class RateLimited extends CounterfoilError {}
/** 5xx, after any retries. */
export class Unavailable extends CounterfoilError {}
/** No response came, after any retries. A write may have been stored all the same. */
export class Unreachable extends CounterfoilError {}
/** The memory is stored, and could not be made searchable. `details` holds its job. */
export class JobFailed extends CounterfoilError {}
/** The work was not done in time. It goes on, and can be waited for again. */
export class WaitTimedOut extends CounterfoilError {}
/** A webhook call is not from the server, or is too old. */
export class InvalidSignature extends CounterfoilError {}
