/** RFC 6962 hashes and proofs. Sizes are bigints, since a checkpoint may claim up to 2**64 leaves. */

import canonicalize from "canonicalize";
import { equal, sha256, utf8 } from "../bytes.js";

export const HASH_BYTES = 32;

const nodeHash = (left: Uint8Array, right: Uint8Array) => sha256([1], left, right);

export const receiptLeafHash = (body: unknown) => sha256([0], utf8(canonicalJson(body)));

function canonicalJson(value: unknown): string {
  try {
    return canonicalize(value) ?? "";
  } catch {
    throw new SyntaxError("The receipt has no canonical JSON.");
  }
}

/**
 * Climbs from the node at `index` of a row that ends at `last`. Gives the root, and the root of the tree that ends
 * with that node, or null if the proof is not as long as the climb.
 */
async function climb(start: Uint8Array, index: bigint, last: bigint, proof: Uint8Array[]) {
  let [root, rootSoFar, used] = [start, start, 0];
  for (; last > 0n; index >>= 1n, last >>= 1n) {
    if (index === last && index % 2n === 0n) continue;
    const sibling = proof[used++];
    if (sibling?.length !== HASH_BYTES) return null;
    if (index % 2n) [root, rootSoFar] = [await nodeHash(sibling, root), await nodeHash(sibling, rootSoFar)];
    else root = await nodeHash(root, sibling);
  }
  return used === proof.length && start.length === HASH_BYTES ? { root, rootSoFar } : null;
}

export async function isIncluded(leaf: Uint8Array, index: bigint, size: bigint, proof: Uint8Array[], root: Uint8Array) {
  const top = index >= 0n && index < size ? await climb(leaf, index, size - 1n, proof) : null;
  return top !== null && equal(top.root, root);
}

/** Checks that the new tree only appends to the old. RFC 6962 defines no proof from an empty tree, so none holds. */
export async function isConsistent(
  oldSize: bigint,
  newSize: bigint,
  proof: Uint8Array[],
  oldRoot: Uint8Array,
  newRoot: Uint8Array,
) {
  if (oldSize <= 0n || oldSize > newSize) return false;
  if (oldSize === newSize) return proof.length === 0 && equal(oldRoot, newRoot);
  let [index, last] = [oldSize - 1n, newSize - 1n];
  while (index % 2n) [index, last] = [index >> 1n, last >> 1n];
  // A proof starts at the old tree's last subtree, unless that is the whole old tree.
  const [start, ...rest] = index ? proof : [oldRoot, ...proof];
  const top = start ? await climb(start, index, last, rest) : null;
  return top !== null && equal(top.rootSoFar, oldRoot) && equal(top.root, newRoot);
}
