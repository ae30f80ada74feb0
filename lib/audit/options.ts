import * as v from 'valibot';
import { gameFields } from '../queries/rule-set.ts';
import { declared, described, fields, flag, isRecord, oneOf, parseFields, wholeNumber } from '../schema/fields.ts';

export const MOST_DECIMALS = 8;
const AMOUNT = 'an amount of at least 0, such as 2 or 0.02';

export const auditFields = fields({
  ...gameFields.entries,
  map: v.optional(
    declared(
      v.string('text'),
      { kind: 'pairs' },
      "The record's own headings, such as round=game_round_no,paid=coins,cards=cards_str",
    ),
  ),
  decimals: v.optional(described(wholeNumber(0, MOST_DECIMALS), 'The decimals of the smallest amount: 2 for cents'), 0),
  tolerance: v.optional(
    described(
      v.pipe(v.number(AMOUNT), v.minValue(0, AMOUNT)),
      'A seat that is paid within this amount of its net is paid rightly',
    ),
    0,
  ),
  interleaved: v.optional(
    described(flag(), "The rows of a round may be up to 20,000 rows apart, and a round's id is used once at its table"),
    false,
  ),
  game: v.optional(
    described(oneOf(['showdown', 'pot']), 'The game of a table: showdown (default), or pot for no banker'),
  ),
  dealtOrder: v.optional(
    described(flag(), "Cards are in the order of the deal and any bids are each seat's own, so test for foresight"),
    false,
  ),
  blindBanker: v.optional(
    described(flag(), "The banker was chosen before any card was seen, so test the banker's hands for fairness too"),
    false,
  ),
});

export interface AuditOptions extends Readonly<v.InferOutput<typeof auditFields>> {
  /** `rules` was given, and is not just the default. */
  readonly hasRules: boolean;
}

export function readAuditOptions(options: unknown): AuditOptions {
  const parsed = parseFields(auditFields, options, 'The options');
  return { ...parsed, hasRules: isRecord(options) && options.rules !== undefined };
}
