/** Key handovers: notes, signed by the old key and the new, that carry a log across a move between backends. */

import { openNote, parseCheckpoint, parseKey, type VerifierKey } from "./notes.js";

const HEADING = "counterfoil-handover/1";

/**
 * Returns the key to check a note with: `trusted`, or one that handovers link to it.
 *
 * `handovers` are the caller's, and lead both ways. `bundled` ones came with the note, and lead only to later keys, so
 * that whoever holds a retired key cannot pass with a caller who has switched to the new one.
 */
export async function resolveKey(note: string, trusted: VerifierKey, handovers: string[], bundled: string[] = []) {
  if (await isSignedBy(note, trusted)) return trusted;
  for (const key of await keyChain(handovers, trusted)) if (await isSignedBy(note, key)) return key;
  const keys = await keyChain(bundled, trusted);
  const later = keys.slice(keys.findIndex((key) => key.text === trusted.text));
  for (const key of later) if (await isSignedBy(note, key)) return key;
  return trusted;
}

/** Returns every key that the log has had, oldest first. One of them must be `trusted`. */
async function keyChain(handovers: string[], trusted: VerifierKey): Promise<VerifierKey[]> {
  const keys: VerifierKey[] = [];
  for (const note of handovers) {
    const [oldKey, newKey] = await openHandover(note);
    if (!keys.length) keys.push(oldKey);
    if (keys.at(-1)?.text !== oldKey.text) {
      throw new SyntaxError("A handover is missing: one does not start from the key that the one before it ends with.");
    }
    keys.push(newKey);
  }
  if (keys.length && !keys.some((key) => key.text === trusted.text)) {
    throw new SyntaxError(`No handover names the key ${trusted.text}.`);
  }
  return keys;
}

/** Checks both signatures of a handover, and returns its old key and its new one. */
async function openHandover(note: string): Promise<[VerifierKey, VerifierKey]> {
  const [heading, oldKey, newKey] = note.split("\n", 3);
  if (heading !== HEADING || !oldKey || !newKey) {
    throw new SyntaxError(`A handover starts with the line ${HEADING}, the old key and the new key.`);
  }
  const keys: [VerifierKey, VerifierKey] = [await parseKey(oldKey), await parseKey(newKey)];
  for (const key of keys) parseCheckpoint((await openNote(note, key)).split("\n").slice(3).join("\n"), key);
  return keys;
}

async function isSignedBy(note: string, key: VerifierKey): Promise<boolean> {
  try {
    await openNote(note, key);
    return true;
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    return false;
  }
}
