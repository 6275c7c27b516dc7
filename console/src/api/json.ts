const LONG_INTEGER = /^-?\d{16,}$/;

/** Like `JSON.parse`, but a 64-bit id in metadata is not rounded: `JSON.stringify` gives it back digit for digit. */
export function parseExactly(text: string) {
  const { rawJSON } = JSON as unknown as { rawJSON: (source: string) => unknown };
  return JSON.parse(text, (_, value, context?: { source?: string }) =>
    context?.source && LONG_INTEGER.test(context.source) && !Number.isSafeInteger(value)
      ? rawJSON(context.source)
      : value,
  );
}
