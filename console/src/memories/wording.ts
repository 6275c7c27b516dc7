import { SENSITIVE_KINDS } from "../control/sensitive";
import { counted } from "../ui/format";

export const memories = (count: number) => counted(count, "memory", "memories");

/** Names the kinds of sensitive data that were taken out of a text, if any were. */
export function redactionNote(kinds: readonly string[] = []): string {
  const names = kinds.map((kind) => (SENSITIVE_KINDS as Record<string, string>)[kind] ?? kind);
  const listed = names.map((name) => name.replace(/^[A-Z](?=[a-z])/, (first) => first.toLowerCase())).join(", ");
  return listed && `Redacted: ${listed}`;
}

export const withRedactions = (outcome: string, kinds?: readonly string[]) =>
  kinds?.length ? `${outcome}. ${redactionNote(kinds)}` : outcome;
