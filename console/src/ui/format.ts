const UNITS: [Intl.RelativeTimeFormatUnit, number][] = [
  ["year", 31_536_000],
  ["month", 2_592_000],
  ["day", 86_400],
  ["hour", 3600],
  ["minute", 60],
];
const relative = new Intl.RelativeTimeFormat("en", { numeric: "auto" });
const absolute = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "medium" });

export function fromNow(instant: string): string {
  const seconds = (Date.parse(instant) - Date.now()) / 1000;
  const unit = UNITS.find(([, size]) => Math.abs(seconds) >= size);
  if (unit) return relative.format(Math.round(seconds / unit[1]), unit[0]);
  return seconds > 5 ? "in under a minute" : "just now";
}

export const exactly = (instant: string) => absolute.format(new Date(instant));

export const figure = (value: number) => value.toLocaleString("en");

export const counted = (count: number, one: string, many = `${one}s`) => `${figure(count)} ${count === 1 ? one : many}`;

/** Ids that are ordered by time differ at their end. */
export const shortId = (id: string) => id.slice(-8);

export const sentence = (name: string) => name.charAt(0).toUpperCase() + name.slice(1).replace(/[._]/g, " ");

export const pretty = (value: unknown) => JSON.stringify(value, null, 2);
