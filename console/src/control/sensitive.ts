export const SENSITIVE_MODES = [
  ["redact", "Redact it"],
  ["reject", "Refuse the write"],
  ["keep", "Keep it"],
] as const;

export type SensitiveMode = (typeof SENSITIVE_MODES)[number][0];

export const SENSITIVE_KINDS = {
  email: "Email addresses",
  phone: "Phone numbers",
  card: "Card numbers",
  iban: "IBANs",
  secret: "Secrets",
};

export const modeName = (mode: unknown) => SENSITIVE_MODES.find(([each]) => each === mode)?.[1] ?? "As the workspace";
