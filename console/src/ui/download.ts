export function downloadJson(filename: string, parts: string[]) {
  const url = URL.createObjectURL(new Blob(parts, { type: "application/json" }));
  Object.assign(document.createElement("a"), { href: url, download: filename }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}
