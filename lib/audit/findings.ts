// The findings of an audit, and their wording, which the terminal, the Lambda logs and the reports all share.
import type { Summary } from '../batch/summary.ts';
import { quote, quoteName } from '../cards/input-error.ts';
import { counted, figure, listed } from '../cards/wording.ts';
import type { DealFindings, Gap, Suspect, Test, Victim } from '../fairness/index.ts';
import type { RuleSet } from '../niuniu/rules.ts';
import type { RoundId } from '../rounds/round.ts';
import type { Pattern, Trait } from './patterns.ts';

/** docs/audit.md describes each field. */
export interface AuditTotals extends DealFindings {
  toDo: string[];
  rulesUsed: string[];
  decimals: number;
  rounds: number;
  paymentsChecked: boolean;
  wrongRounds: number;
  overpaid: number;
  underpaid: number;
  firstWrongRounds: RoundId[];
  firstWrongTables?: string[];
  patterns: Pattern[];
  repeatedRounds: number;
  firstRepeatedRounds: RoundId[];
  firstRepeatedTables?: string[];
  retries: number;
  conflicts: number;
  firstConflicts: string[];
  untested: string[];
}

export interface AuditSummary extends Summary, AuditTotals {
  rules?: RuleSet;
  /** `skipped` counts the log records that are not rounds, and includes `skippedRefusals`. `rows` omits both. */
  skipped?: number;
  skippedRefusals?: number;
  /** The number of log records that had the id of an earlier one. */
  duplicates?: number;
}

export function isAudit(summary: Summary): summary is AuditSummary {
  return 'rounds' in summary;
}

export const NO_ROUNDS = 'The file has no rounds.';

const MOST_PLAYERS_SHOWN = 5;

const sentences = (...all: (string | false | undefined)[]): string[] => all.filter((each) => typeof each === 'string');

/** Gives the whole verdict as lines for a terminal, starting with the steps to take. */
export function describeAudit(summary: AuditSummary): string[] {
  const { toDo, rounds, rulesUsed, retries, skipped = 0, skippedRefusals = 0, duplicates = 0 } = summary;
  const payments = summary.paymentsChecked
    ? `: ${figure(summary.wrongRounds)} paid wrongly.`
    : '. No payment was checked.';
  const isAccusing = summary.suspects.length + summary.victims.length + summary.unfairGroups.length > 0;
  return sentences(
    ...(toDo.length > 0 ? toDo.map((step) => `To do: ${step}`) : ['Nothing to do.']),
    '',
    `${counted(rounds, 'round')}${payments}${rulesUsed.length > 0 ? ` Rules: ${rulesUsed.join(', ')}.` : ''}`,
    ...findingsOf(summary),
    isAccusing && 'A low p is a reason to look, and not proof.',
    describeCleared(summary),
    retries > 0 && `Counted once: ${counted(retries, 'retried call')}.`,
    duplicates > 0 && `Left out, as they are in the file twice: ${counted(duplicates, 'record')}.`,
    skipped > 0 &&
      `Skipped, as they are not rounds: ${counted(skippedRefusals, 'refusal')} and ${counted(skipped - skippedRefusals, 'other record')}.`,
    ...summary.untested,
  );
}

/** A finding raises the alarm and makes the exit status 1. A summary logged by an older release may lack fields. */
export function hasFindings(summary: Partial<AuditSummary>): boolean {
  const { refused, wrongRounds, repeatedRounds = 0, retries = 0, conflicts } = summary;
  const { suspects = [], victims = [], unfairGroups = [] } = summary;
  const accused = suspects.length + victims.length + unfairGroups.length;
  return summary.rounds === 0 || [refused, wrongRounds, repeatedRounds - retries, conflicts, accused].some(Boolean);
}

export function findingsOf(summary: AuditSummary): string[] {
  const { rounds, refused, wrongRounds, overpaid, underpaid } = summary;
  const repeats = summary.repeatedRounds - summary.retries;
  const repeated = summary.firstRepeatedRounds.slice(0, repeats);
  return sentences(
    rounds === 0 && NO_ROUNDS,
    wrongRounds > 0 &&
      `Paid wrongly: ${roundsNamed(wrongRounds, summary.firstWrongRounds, summary.firstWrongTables)}. Overpaid ${figure(overpaid)}, underpaid ${figure(underpaid)}.`,
    ...summary.patterns.map(
      (pattern) =>
        `In common: ${figure(pattern.rounds)} of the ${figure(wrongRounds)} are ${describePattern(pattern)}.`,
    ),
    repeats > 0 && `Recorded more than once: ${roundsNamed(repeats, repeated, summary.firstRepeatedTables)}.`,
    refused > 0 && `Not checked: ${counted(refused, 'refused row')}.`,
    ...findingsOfDeal(summary),
  );
}

/** Lists what a person should do about the findings. The list is empty if there are none. */
export function adviceOn(
  summary: Omit<AuditSummary, 'toDo'>,
  firstError: string = 'Each has its "error" in the result.',
): string[] {
  const { rounds, refused, wrongRounds, patterns, suspects, victims, unfairGroups, conflicts } = summary;
  const repeats = summary.repeatedRounds - summary.retries;
  const [pattern] = patterns;
  const isMostlyWrong = wrongRounds > rounds / 2 && !pattern;
  const players = [...new Set([...suspects, ...victims].map(({ player }) => quote(player)))];
  return sentences(
    rounds === 0 && 'Check the export, which has no rounds.',
    isMostlyWrong &&
      `Check that the server's rules are ${listed(summary.rulesUsed)}, because most rounds differ from them.`,
    pattern && `Look for one bug in how the server pays ${describePattern(pattern)}.`,
    wrongRounds > 0 &&
      `${isMostlyWrong ? 'If they are, correct' : 'Correct'} the payments of ${counted(wrongRounds, 'round')}. Each seat's "difference" is what it got too much.`,
    repeats > 0 && `Check that ${counted(repeats, 'repeated round')} did not pay anyone twice.`,
    conflicts > 0 && `Find out why ${counted(conflicts, 'ref')} had two deals.`,
    unfairGroups.length > 0 &&
      `Check how the server deals to ${listed(unfairGroups.slice(0, 3).map(groupNamed), 'and')}.`,
    players.length > 0 && `Read the rounds of ${named(players.length, 'player', players.slice(0, 3))}.`,
    refused > 0 && `Mend ${counted(refused, 'refused row')} and audit again. ${firstError}`,
  );
}

const PATTERNS: Readonly<Record<Trait, (value: string) => string>> = {
  type: (type) => `wins with ${type}`,
  tie: () => 'ties between hands of one type',
  'only-banker': () => "the banker's total alone",
  table: (table) => `rounds at table ${quote(table)}`,
  caller: (caller) => `calls by ${quote(caller)}`,
  rules: (rules) => `rounds under the rules ${rules}`,
  bid: (bid) => `rounds with a bid of ${bid}`,
  player: (player) => `payments of the player ${quote(player)}`,
  seat: (seat) => `payments of seat ${quote(seat)}`,
};

function describePattern({ trait, value }: Pattern): string {
  return PATTERNS[trait](value);
}

type Accusations = Pick<AuditTotals, 'suspects' | 'victims' | 'unfairGroups'>;

/** Names the tests of the deal that were made and found nothing, if there were any. */
export function describeCleared(found: Accusations & Pick<AuditTotals, 'tested' | 'players'>): string | undefined {
  const { suspects, victims, unfairGroups, players } = found;
  const isSuspect = (test: Suspect['test']): boolean => suspects.some((suspect) => suspect.test === test);
  const cleared: Record<Test, string | false> = {
    luck: !isSuspect('luck') && victims.length === 0 && `the luck of ${counted(players, 'player')}`,
    foresight: !isSuspect('foresight') && "the players' bids and stakes",
    seats: unfairGroups.every((group) => group === 'banker') && "each seat's hands",
    'all-hands': !unfairGroups.includes('all') && 'all the hands together',
    banker: !unfairGroups.includes('banker') && "the banker's hands",
  };
  const names = sentences(...found.tested.map((test) => cleared[test]));
  return names.length > 0 ? `Nothing was found in ${listed(names)}.` : undefined;
}

export function findingsOfDeal(found: Accusations & Pick<AuditTotals, 'conflicts' | 'firstConflicts'>): string[] {
  const shown = (all: readonly string[], noun: string): string[] =>
    sentences(
      ...all.slice(0, MOST_PLAYERS_SHOWN),
      all.length > MOST_PLAYERS_SHOWN && `The JSON lists ${counted(all.length - MOST_PLAYERS_SHOWN, `more ${noun}`)}.`,
    );
  return sentences(
    ...shown(found.suspects.map(describeSuspect), 'suspect'),
    ...shown(found.victims.map(describeVictim), 'victim'),
    ...shown(found.unfairGroups.map(describeGroup), 'unfair group'),
    found.conflicts > 0 && describeConflicts(found.conflicts, found.firstConflicts),
  );
}

const SIGNS: Readonly<Record<Suspect['test'], string>> = {
  luck: 'has better hands than the deck gives',
  foresight: 'bids or stakes as if a fifth card were known',
};

export function describeSuspect(suspect: Suspect): string {
  return `Suspect for ${suspect.test}: ${quoteName(suspect.player)} ${SIGNS[suspect.test]} ${evidenceOf(suspect)}.`;
}

export function describeVictim(victim: Victim): string {
  return `Victim: ${quoteName(victim.player)} is dealt worse hands than the deck gives ${evidenceOf(victim)}.`;
}

export function describeGroup(group: string): string {
  return `Unfair deal: a fair deck cannot explain the hands of ${groupNamed(group)}.`;
}

export function describeConflicts(count: number, first: readonly string[]): string {
  return `Conflict: one caller settled different cards under ${named(count, 'ref', first.map(quoteName))}.`;
}

function groupNamed(group: string): string {
  const roles = new Map(Object.entries({ banker: 'the banker', player: 'the players', all: 'the whole table' }));
  return roles.get(group) ?? `seat ${quote(group)}`;
}

function evidenceOf({ hands, p }: Victim): string {
  return `(${counted(hands, 'hand')}, p = ${p === 0 ? 0 : p.toExponential(0)})`;
}

export function roundsNamed(count: number, ids: readonly RoundId[], tables: readonly string[] = []): string {
  return named(
    count,
    'round',
    ids.map((id, at) => quoteName(id) + (tables[at] ? ` at table ${quote(tables[at])}` : '')),
  );
}

function named(count: number, noun: string, first: readonly string[]): string {
  const more = count > first.length ? ` and ${figure(count - first.length)} more` : '';
  return `${noun}${count === 1 ? '' : 's'} ${first.join(', ')}${more}`;
}

const IF_BLIND = 'If the banker is chosen before any card is seen, use --blind-banker.';
const GIVE_SEATS = 'Give each place at the table in a "seat" column.';

/** Words each gap as a reason and any advice on changing the file. A log cannot be changed, so it gets no advice. */
const GAPS: Readonly<Record<Gap['code'], (count: number, player: string) => [reason: string, advice?: string]>> = {
  'unsuited-rounds': (count) => [
    `The record lacks ${counted(count, 'round')}, refused for want of suits, so the rest is not a fair sample. The tests allow for the worst that those rounds could hold, and so may find nothing.`,
    'Record every suit.',
  ],
  'no-players': () => [
    'No player was tested, because no seat has an id.',
    'Add a "player" column, or an "id" on each seat.',
  ],
  'too-many-players': (count) => [
    `Only the first ${figure(count)} players were tested.`,
    'To test the others, split the file.',
  ],
  'too-many-listed': (count) => [`Only the surest ${count} suspects and victims are listed.`],
  'unnamed-players': () => [
    'Where a seat has no id, nobody was tested for bad luck, and no banker for good luck as a player. After bidding, the banker has better hands even in fair play, and the others have worse.',
    'Name every player.',
  ],
  'shared-id': (count, player) => [
    `The player ${player}${count > 1 ? `, like ${count - 1} more,` : ''} has two seats in one round, and was not tested in such rounds.`,
    'Each "player" should be one person.',
  ],
  placeholder: (_, player) => [
    `The player ${player} is always the banker, and may stand for whoever won the bidding. So those who never bank were not tested for bad luck.`,
    'Give each banker their own id.',
  ],
  'fixed-banker': (_, player) => [
    `The player ${player} is the banker in every round of a table, and so was held to the deck's own hands.`,
    'If that id stands for whoever won the bidding, leave it blank.',
  ],
  'order-unknown': () => ['Foresight was not tested. If the cards are in the order of the deal, use --dealt-order.'],
  'arranged-cards': () => ['Foresight was not tested, because the hands were sorted or rearranged.'],
  'no-choices': () => [
    'Foresight was not tested, because it needs a "player", and a "bid" or a "stake", for each seat.',
  ],
  'too-many-seats': (count) => [
    `Only the first ${count} seats were tested.`,
    'A seat should be a place at the table; a person\'s id belongs under "player".',
  ],
  'seats-by-role': () => ['Seats that are almost always, or almost never, the banker were not tested.', GIVE_SEATS],
  'no-seats': () => ['No seat was tested in rounds that do not say where each hand sat.', GIVE_SEATS],
  bidding: () => [`The banker was allowed the best hands that bidding on four cards could give. ${IF_BLIND}`],
};

export function describeGaps(gaps: readonly Gap[], isOfLog: boolean): string[] {
  const reasons = gaps.map(({ code, count = 0, player }) => GAPS[code](count, quote(player)));
  if (!isOfLog) return reasons.map((parts) => parts.join(' '));
  const ownAnswers =
    "The payments in the log are Bullrun's own answers, so it does not show what a game server really paid.";
  return [...reasons.map(([reason]) => reason), ownAnswers];
}
