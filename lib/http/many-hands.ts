// Answers many hands in one call: the request has `hands` in place of `cards`, and each gets an answer or an error.
//
// For `expectation`:
//   {"hands": ["10 4 5 Q", "10 4 5 X"]}  gives  {"answers": [{"expected": 8.5, "rounded": 9}, {"error": {...}}]}
import * as v from 'valibot';
import { failureOf, InputError, orRefusal, withWarnings, type Warned } from '../cards/input-error.ts';
import type { LoggedAnswers, ManyAnswers } from '../log/many-hands.ts';
import { cutText } from '../log/record.ts';
import type { HandQuery } from '../queries/query.ts';
import { fields, hand, isHand, listOf, parseFields } from '../schema/fields.ts';

export const MOST_HANDS = 1000;

/** The items are not validated here, so that one bad hand gets its own error and does not fail the whole call. */
const handsField = fields({ hands: listOf(v.unknown(), 1, MOST_HANDS, 'hands') });
const cardsField = fields({ cards: hand('A hand') });

export function answerHands(
  query: HandQuery,
  { hands, cards = null, ...options }: Record<string, unknown>,
): ManyAnswers {
  if (cards !== null) throw new InputError('invalid-request', 'Give "cards" or "hands", and not both.');
  const list = parseFields(handsField, { hands }).hands;
  const { answer } = query.prepare(options);

  const warnings = new Set<string>();
  const answers = list.map((cards) => {
    const found = orRefusal<Warned>(() => answer(isHand(cards) ? cards : parseFields(cardsField, { cards }).cards));
    if (found instanceof InputError) return { error: failureOf(found) };
    if (!found.warnings) return found;
    // A warning is about the options, so it is given once for all the hands.
    const { warnings: own, ...rest } = found;
    for (const warning of own) warnings.add(warning);
    return rest;
  });
  return withWarnings<ManyAnswers>({ answers }, [...warnings]);
}

/** With its other fields, a record must fit in 400 KB as a DynamoDB item, and 256 KB as a message or log line. */
const RECORD_BYTES = 240 * 1024;

export function recordOfHands(
  request: unknown,
  { answers, ...rest }: ManyAnswers,
): { request: unknown; answer: LoggedAnswers } {
  const bytesOf = (value: unknown): number => Buffer.byteLength(JSON.stringify(value));
  const logged = answers.map((each) =>
    'error' in each ? { error: { code: each.error.code, detail: each.error.detail } } : each,
  );
  const answer = { refused: answers.filter((each) => 'error' in each).length, answers: logged, ...rest };
  if (bytesOf([request, answer]) <= RECORD_BYTES) return { request, answer };

  // Serializing can make a request longer than it was sent: 1e9 becomes 1000000000.
  const kept = bytesOf([request, rest]) < RECORD_BYTES ? request : cutText(JSON.stringify(request));
  let room = RECORD_BYTES - bytesOf([kept, rest]);
  const fitting = logged.filter((each) => (room -= bytesOf(each) + 1) >= 0);
  return { request: kept, answer: { ...answer, answers: fitting, omitted: answers.length - fitting.length } };
}
