// Names and sentences that both languages put together in the same way.
import { formatCard, formatRank, JOKER, type Card } from '../../lib/cards/card.ts';
import type { AnyRuleSet, Rules } from '../../lib/index.ts';
import { tiesGoBySuit, typesOf } from '../../lib/niuniu/rules.ts';
import type { Refusal } from '../logic/attempt.ts';
import type { Evening } from '../logic/evening.ts';
import { baseOf, commissionInPercent, SWITCHES } from '../logic/house.ts';
import { nameOf } from '../logic/people.ts';
import type { Party } from '../logic/totals.ts';
import type { Words } from './english.ts';

export function nameOfCard({ rank, suit, joker }: Card, words: Words): string {
  return rank === JOKER ? words.jokers[joker ?? 'any'] : words.cardName(formatRank(rank), suit && words.suits[suit]);
}

/** For a text box, from which the library can read them again. */
export function textOfCards(cards: readonly Card[], words: Words): string {
  return words.spell(cards.map(formatCard).join(' '));
}

export function nameOfParty(party: Party, { people }: Evening, words: Words): string {
  if (party === 'house') return words.table.house;
  return nameOf(party, people).trim() || words.table.seat(party);
}

export function nameOfRules(rules: AnyRuleSet, words: Words): string {
  const preset = words.rules.presets[baseOf(rules)];
  return typeof rules === 'string' ? preset : words.rules.changed(preset);
}

const SUIT_SIGNS: Readonly<Record<string, string>> = { s: '♠', h: '♡', c: '♣', d: '♢' };

export function signsOfSuits(order: string): string {
  return order.replace(/./g, (suit) => `${SUIT_SIGNS[suit]!}\ufe0e `).trim();
}

/** Every rule that can change a chart or a par sheet. */
export function describeRules(rules: Rules, { rules: words, typeName, setting }: Words): string[] {
  const { maxRank, maxSum } = rules.fiveSmall;
  const pays = typesOf(rules).map((type) => `${typeName(type)} ×${rules.multipliers[type]!}`);
  return [
    setting(words.decks, rules.decks),
    setting(words.jokers, words.jokerRules[rules.jokers]),
    setting(words.ties, words.tieRules[rules.ties]),
    ...(tiesGoBySuit(rules) ? [setting(words.suitOrder, signsOfSuits(rules.suitOrder))] : []),
    setting(words.commission, commissionInPercent(rules)),
    ...SWITCHES.filter((field) => rules[field]).map((field) => words.switches[field]),
    ...(rules.faces ? [] : [words.noFaces]),
    ...(rules.specials.includes('five-small')
      ? [setting(words.smallRank, maxRank), setting(words.smallSum, maxSum)]
      : []),
    setting(words.types, pays.reverse().join(', ')),
  ];
}

const LONGEST_QUOTE = 24;

/** From the code and the place of a refusal. The library's own sentence is English, and is written for programmers. */
export function explain({ code, where = {} }: Refusal, words: Words): string {
  const { field, card, text = '' } = where;
  if (field === 'rules.houseBanks') return words.noBidding;
  if (field === 'stake') return words.table.badStake;
  const faults: Partial<Record<Refusal['code'], string>> = card === undefined ? words.refusals : words.cardFaults;
  const fault = faults[code];
  if (fault === undefined) return words.refusals.fault;
  const quoted = text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text;
  return card === undefined ? fault : words.aboutCard(card, quoted, fault);
}
