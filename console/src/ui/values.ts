import { FieldError } from "../api/client";
import { parseExactly } from "../api/json";
import { controlsOf } from "./drafts";

/** What a form held when it was sent. Single lines are trimmed. Passwords and text areas stay as typed. */
export class Values {
  private readonly data: FormData;
  /** The person has agreed to a consequence. */
  isConfirmed = false;

  constructor(form: HTMLFormElement) {
    this.data = new FormData(form);
    for (const { type, name, value } of controlsOf(form)) {
      if (name && ["text", "search", "email", "url"].includes(type)) this.data.set(name, value.trim());
    }
  }

  text = (name: string) => String(this.data.get(name) ?? "");
  optional = (name: string) => this.text(name).trim() || undefined;
  number = (name: string) => (this.optional(name) ? Number(this.text(name)) : null);
  checked = (name: string) => this.data.has(name);
  all = <Value extends string>(name: string) => this.data.getAll(name) as Value[];
  object = (name: string) => jsonObject(this.text(name), name);
}

/** Parses what was typed into a field, unless that is blank. */
export function jsonObject(text: string, field: string): Record<string, unknown> | undefined {
  if (!text.trim()) return undefined;
  try {
    const parsed = parseExactly(text);
    if (parsed?.constructor === Object) return parsed;
  } catch {
    // The parser's own message is no help to most people.
  }
  throw new FieldError(
    field,
    'This is not valid JSON. Write an object with double quotes, as in {"kind": "decision"}.',
  );
}
