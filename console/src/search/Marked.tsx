/** Marks a question's words in a text. It follows the server's stemming only roughly, and never affects a score. */

import type { ReactNode } from "react";

const MOST_MARKS = 500;
const NEAR = 160;
const STOP_WORDS = new Set(
  `a about an and any are as at be by can did do does for from had has have he her his how i in is it its me my not of
  on or our s she that the their they this to was we were what when where which who why will with you your`.split(
    /\s+/,
  ),
);
const UNSPACED = "\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Hangul}\\p{sc=Thai}ー";
const SPACED_LETTER = `(?:(?![${UNSPACED}])[\\p{L}\\p{M}\\p{N}])`;
const WORDS = new RegExp(`([${UNSPACED}]+)|${SPACED_LETTER}+`, "gu");
const ENDINGS = "ing|ies|ied|es|ed|s|e|y";

/** Scripts without spaces match by pairs of characters, and others by whole words with any common ending. */
function patternsOf([word, unspaced]: RegExpMatchArray): string[] {
  if (unspaced) {
    const characters = [...unspaced];
    const pairs = characters.slice(1).map((character, at) => characters[at] + character);
    return (pairs.length ? pairs : characters).filter((pair) => !/^\p{sc=Hiragana}+$/u.test(pair));
  }
  if (STOP_WORDS.has(word)) return [];
  const stem = word.replace(new RegExp(`(?<=.{3})(?:${ENDINGS})$`), "").replace(/(?<=.{2})([b-z])\1$/, "$1");
  const doubled = /[b-z]$/.test(stem) ? `${stem.at(-1)}?` : "";
  return [`(?<!${SPACED_LETTER})${stem}${doubled}(?:${ENDINGS})?(?!${SPACED_LETTER})`];
}

function matchesIn(text: string, query: string) {
  const words = query
    .toLowerCase()
    .replace(/(^|\s)-("[^"]*"|\S+)/g, " ")
    .matchAll(WORDS);
  const patterns = [...words].flatMap(patternsOf);
  const matches: RegExpExecArray[] = [];
  if (!patterns.length) return matches;
  for (const match of text.matchAll(new RegExp(patterns.join("|"), "giu"))) {
    if (matches.push(match) === MOST_MARKS) break;
  }
  return matches;
}

/** The mark that most different words follow closely has the class `best`. */
export function Marked({ text, query = "" }: { text: string; query?: string }) {
  const matches = matchesIn(text, query);
  const variety = matches.map(({ index }) => {
    const near = matches.filter((other) => other.index >= index && other.index < index + NEAR);
    return new Set(near.map(([word]) => word.toLowerCase())).size;
  });
  const best = matches[variety.indexOf(Math.max(...variety))];
  const parts: ReactNode[] = [];
  let end = 0;
  for (const match of matches) {
    parts.push(
      text.slice(end, match.index),
      <mark key={match.index} className={match === best ? "best" : undefined}>
        {match[0]}
      </mark>,
    );
    end = match.index + match[0].length;
  }
  return [...parts, text.slice(end)];
}
