/** Encodings and hashes, with only what browsers, Node and edge runtimes share. */

export type Bytes = Uint8Array<ArrayBuffer>;

const BASE64 = /^[A-Za-z0-9+/]*={0,2}$/;
// Few enough to pass as a function's arguments.
const CHUNK = 8192;

export const utf8 = (text: string): Bytes => new TextEncoder().encode(text);

export const toHex = (bytes: Uint8Array): string =>
  Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");

export function fromHex(text: string, what: string): Bytes {
  if (!/^([0-9a-f]{2})+$/i.test(text)) throw new SyntaxError(`${what} is not hex.`);
  return Uint8Array.from(text.match(/../g) ?? [], (pair) => Number.parseInt(pair, 16));
}

export function toBase64(bytes: Uint8Array): string {
  let binary = "";
  for (let at = 0; at < bytes.length; at += CHUNK) binary += String.fromCharCode(...bytes.subarray(at, at + CHUNK));
  return btoa(binary);
}

export function fromBase64(text: string, what: string): Bytes {
  if (!BASE64.test(text) || text.length % 4) throw new SyntaxError(`${what} is not standard base64.`);
  return Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
}

export function concat(...parts: ArrayLike<number>[]): Bytes {
  const whole = new Uint8Array(parts.reduce((length, part) => length + part.length, 0));
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
  }
  return whole;
}

/** Compares in constant time. */
export const equal = (left: Uint8Array, right: Uint8Array): boolean =>
  left.length === right.length && left.reduce((differs, byte, at) => differs | (byte ^ (right[at] ?? 0)), 0) === 0;

export const sha256 = async (...parts: ArrayLike<number>[]): Promise<Bytes> =>
  new Uint8Array(await crypto.subtle.digest("SHA-256", concat(...parts)));

export async function hmac(secret: Bytes, message: Bytes): Promise<Bytes> {
  const key = await crypto.subtle.importKey("raw", secret, { name: "HMAC", hash: "SHA-256" }, false, ["sign"]);
  return new Uint8Array(await crypto.subtle.sign("HMAC", key, message));
}

/** `JSON.stringify`, but with bytes as base64, such as those of a file in a chat message. */
export const toJson = (value: unknown) =>
  JSON.stringify(value, function (this: Record<string, unknown>, name, converted) {
    // A Buffer has turned itself into a list of numbers by now.
    const given = this[name];
    return given instanceof Uint8Array || given instanceof ArrayBuffer ? toBase64(new Uint8Array(given)) : converted;
  });
