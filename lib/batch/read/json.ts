import type { Codec } from '../../cards/codec.ts';
import { MAX_CARDS } from '../../cards/parse.ts';
import type { JsonRows } from '../stream/json-splitter.ts';

/** An array whose first item is an object or an array of cards. `[[Qd Jd] [Th]]` is only a hand in groups. */
const ARRAY_OF_ROWS = /^\[[\s,]*(?:\{|\[\s*(?:["{\]]|(?:-?\d+|null|NaN|-?Infinity)\s*[,.\]]))/;
/** Its first item has a rank, and is no request. */
const ARRAY_OF_CARD_OBJECTS = /^\[\s*\{(?![^}]*"cards")[^{}]*"(?:rank|value)"\s*:/i;
/** Its first line ends in the bracket or in a comma, and a card comes next. */
const ARRAY_OVER_LINES = /^\[(?:[^\n\]]*,)?[ \t]*\n\s*["\d\]]/;
const STRING = /"[^"\\]*(?:\\.[^"\\]*){0,100}"/g;

/** How the rows are laid out in a file whose first lines these are, or undefined if it is not JSON. */
export function detectJson(rows: readonly string[], codec: Codec): JsonRows | 'lines' | undefined {
  const text = rows.join('\n').trimStart();
  if (text.startsWith('{')) return isObjectOverLines(rows) ? 'values' : 'lines';
  if (ARRAY_OF_CARD_OBJECTS.test(text)) return 'values';
  if (ARRAY_OF_ROWS.test(text) || isArrayOfHands(text, codec)) return 'items';
  if (ARRAY_OVER_LINES.test(text)) return 'values';
  // A stray first line is one bad row, and does not turn every request below it into one.
  return /^\s*\{\s*"\w+"\s*:/.test(rows[1] ?? '') ? 'lines' : undefined;
}

/** A first row of JSON Lines that was cut off is left open too, but no later line closes it. */
function isObjectOverLines(rows: readonly string[]): boolean {
  let depth = 0;
  const closing = rows.findIndex((row) => {
    const marks = row.replace(STRING, '');
    depth += marks.split('{').length - marks.split('}').length;
    return depth <= 0;
  });
  return closing > 0 || (closing < 0 && rows[0]!.trim() === '{');
}

/** `["3 4 5", "9 10 J"]` is two hands, where `["3", "4"]` is one. */
function isArrayOfHands(text: string, codec: Codec): boolean {
  const [, item = ''] = /^\[\s*"([^"\n]*)"\s*[,\]]/.exec(text) ?? [];
  const words = codec.split(item.slice(0, MAX_CARDS));
  return words.length > 1 || (words.length === 1 && codec.isCard(words[0]!) && codec.read(words[0]!).length > 1);
}
