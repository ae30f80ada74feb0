import { toPlainText } from './notation.ts';

const SEPARATORS = /[\s,;、/|]+/;
const BRACKETS = ['[]', '()', '{}', '【】'];
const QUOTES = ['""', "''", '``', '“”', '‘’', '「」'];
/** A pair of brackets with no other inside it. */
const GROUP = /\[[^[\]]*\]|\([^()]*\)|\{[^{}]*\}|【[^【】]*】/g;
/** What stands between hyphens. The hyphen of a joker's name is part of it. */
const LINK = /(?:big-|small-|[^-])+/gi;
/** With fewer, `3-7` could be a range. */
const SHORTEST_CHAIN = 3;

/** Splits a hand into its words, without the brackets and quotes of a pasted list. */
export function splitWords(text: string): string[] {
  const whole = unwrap(toPlainText(text));
  const list = whole.search(GROUP) < 0 ? whole : unwrap(whole.replace(GROUP, (group) => ` ${group.slice(1, -1)} `));
  if (list === '') return [];
  return list
    .replaceAll(' - ', '-')
    .split(SEPARATORS)
    .map((word) => (word.length > 2 && isWrapped(word, QUOTES) ? word.slice(1, -1) : word));
}

/** The cards of a word such as `3-4-5`. Any other word stays whole. */
export function splitChain(word: string): string[] {
  const links = word.includes('-') ? (word.match(LINK) ?? []) : [];
  return links.length >= SHORTEST_CHAIN && links.join('-') === word ? links : [word];
}

function unwrap(text: string): string {
  let list = trimSeparators(text);
  while (isWrapped(list, BRACKETS) || isWrapped(list, QUOTES)) list = trimSeparators(list.slice(1, -1));
  return list;
}

/** The closing mark must be the first of its kind, so that `"A", "2"` is two quoted words and not one quoted list. */
function isWrapped(text: string, pairs: readonly string[]): boolean {
  return pairs.some((pair) => text[0] === pair[0] && text.indexOf(pair[1]!, 1) === text.length - 1);
}

/** A loop, because a pattern anchored at the end takes quadratic time on a long run of separators. */
function trimSeparators(text: string): string {
  let start = 0;
  let end = text.length;
  while (start < end && SEPARATORS.test(text[start]!)) start++;
  while (end > start && SEPARATORS.test(text[end - 1]!)) end--;
  return text.slice(start, end);
}
