// What an audit found, in the sentences that a terminal and the worker's log both show.
import type { RoundId } from '../../audit/round.ts';
import type { Suspect } from '../../audit/suspects.ts';
import { quote } from '../../cards/input-error.ts';
import { counted, figure } from '../../cards/wording.ts';
import type { Summary } from '../form.ts';

const MOST_SUSPECTS_SHOWN = 5;

const SIGNS: Readonly<Record<Suspect['test'], string>> = {
  luck: 'has better hands than the deck gives',
  foresight: 'bids as if the fifth card were known',
};

/** Empty for a clean audit, and for a file that is no audit. */
export function findingsOf(summary: Summary): string[] {
  const { rounds, refused, wrongRounds = 0, overpaid = 0, underpaid = 0, repeatedRounds = 0, suspects = [] } = summary;
  if (rounds === undefined) return [];
  const findings = [
    rounds === 0 && NO_ROUNDS,
    wrongRounds > 0 &&
      `Paid wrongly: ${listOf(wrongRounds, summary.firstWrongRounds)}. Overpaid ${figure(overpaid)}, underpaid ${figure(underpaid)}.`,
    repeatedRounds > 0 && `Recorded more than once: ${listOf(repeatedRounds, summary.firstRepeatedRounds)}.`,
    refused > 0 && `Not checked: ${counted(refused, 'refused row')}.`,
    ...suspects.slice(0, MOST_SUSPECTS_SHOWN).map(describeSuspect),
    suspects.length > MOST_SUSPECTS_SHOWN &&
      `The JSON summary lists ${counted(suspects.length - MOST_SUSPECTS_SHOWN, 'more suspect')}.`,
  ];
  return findings.filter((finding) => finding !== false);
}

export const NO_ROUNDS = 'The file has no rounds.';

function listOf(count: number, first: readonly RoundId[] = []): string {
  const more = count > first.length ? ` and ${figure(count - first.length)} more` : '';
  return `round${count === 1 ? '' : 's'} ${first.map(quote).join(', ')}${more}`;
}

function describeSuspect({ player, test, hands, p }: Suspect): string {
  return `Suspect for ${test}: ${quote(player)} ${SIGNS[test]} (${counted(hands, 'hand')}, p = ${p === 0 ? 0 : p.toExponential(0)}).`;
}
