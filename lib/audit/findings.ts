// What an audit found, in the sentences that a terminal and the worker's log both show.
import type { Summary } from '../batch/form.ts';
import { quote } from '../cards/input-error.ts';
import { counted, figure } from '../cards/wording.ts';
import type { Suspect } from './checks/suspects.ts';
import type { AuditSummary } from './ledger.ts';
import type { RoundId } from './round.ts';

const MOST_SUSPECTS_SHOWN = 5;

const SIGNS: Readonly<Record<Suspect['test'], string>> = {
  luck: 'has better hands than the deck gives',
  foresight: 'bids as if the fifth card were known',
};

export function isAudit(summary: Summary): summary is Summary & AuditSummary {
  return 'rounds' in summary;
}

/** The whole verdict, for a terminal. */
export function describeAudit(summary: Summary & AuditSummary): string[] {
  const { rounds, wrongRounds, players, suspects, fairness } = summary;
  const [lowest] = fairness.toSorted((a, b) => a.p - b.p);
  const lines = [
    `${counted(rounds, 'round')}: ${figure(wrongRounds)} paid wrongly.`,
    ...findingsOf(summary),
    suspects.length > 0 && 'A suspect is a reason to look, and not proof.',
    suspects.length === 0 && players > 0 && `No suspect among ${counted(players, 'player')}.`,
    players === 0 && 'No player was tested for cheating. That needs a "player" column, or an "id" on each seat.',
    lowest &&
      `Fairness of the deal: the group ${quote(lowest.group)} has the lowest p, ${lowest.p.toPrecision(2)}. Below 0.001 is worth a look.`,
  ];
  return lines.filter((line) => typeof line === 'string');
}

/** Empty for a clean audit. */
export function findingsOf(summary: Summary & AuditSummary): string[] {
  const { rounds, refused, wrongRounds, overpaid, underpaid, repeatedRounds, suspects } = summary;
  const findings = [
    rounds === 0 && NO_ROUNDS,
    wrongRounds > 0 &&
      `Paid wrongly: ${roundsNamed(wrongRounds, summary.firstWrongRounds)}. Overpaid ${figure(overpaid)}, underpaid ${figure(underpaid)}.`,
    repeatedRounds > 0 && `Recorded more than once: ${roundsNamed(repeatedRounds, summary.firstRepeatedRounds)}.`,
    refused > 0 && `Not checked: ${counted(refused, 'refused row')}.`,
    ...suspects.slice(0, MOST_SUSPECTS_SHOWN).map(describeSuspect),
    suspects.length > MOST_SUSPECTS_SHOWN &&
      `The JSON summary lists ${counted(suspects.length - MOST_SUSPECTS_SHOWN, 'more suspect')}.`,
  ];
  return findings.filter((finding) => finding !== false);
}

export const NO_ROUNDS = 'The file has no rounds.';

function roundsNamed(count: number, first: readonly RoundId[]): string {
  const more = count > first.length ? ` and ${figure(count - first.length)} more` : '';
  return `round${count === 1 ? '' : 's'} ${first.map(quote).join(', ')}${more}`;
}

function describeSuspect({ player, test, hands, p }: Suspect): string {
  return `Suspect for ${test}: ${quote(player)} ${SIGNS[test]} (${counted(hands, 'hand')}, p = ${p === 0 ? 0 : p.toExponential(0)}).`;
}
