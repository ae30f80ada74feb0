import { findingsOf } from '../batch/audit/findings.ts';
import type { Summary } from '../batch/form.ts';
import { printable, quote } from '../cards/input-error.ts';
import { counted, figure } from '../cards/wording.ts';

export function isClean({ refused, countMismatch, wrongRounds = 0 }: Summary): boolean {
  return refused === 0 && countMismatch === undefined && wrongRounds === 0;
}

/** The summary of a batch, as a person would read it. */
export function describeSummary(summary: Summary): string {
  const { rows, answered, refused, skipped, countMismatch, titleRows } = summary;
  const sentences = [
    `${counted(rows, 'row')}: ${figure(answered)} answered, ${figure(refused)} refused.`,
    refused > 0 && 'Each error stands in the place of its row.',
    countMismatch,
    describeReading(summary),
    titleRows && `Rows left out above the header: ${titleRows}.`,
    skipped && `Records skipped, as they are not rounds: ${figure(skipped)}.`,
  ];
  return `${[sentences.filter(Boolean).join(' '), ...describeAudit(summary)].map(printable).join('\n')}\n`;
}

function describeAudit(summary: Summary): string[] {
  const { rounds, wrongRounds = 0, players = 0, suspects = [], fairness = [] } = summary;
  if (rounds === undefined) return [];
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

function describeReading({ format = 'lines', encoding, header, columns }: Summary): string {
  const cards = columns ? `, and the cards in column${columns.length > 1 ? 's' : ''} ${columns.join(', ')}` : '';
  const headed = header === undefined ? '' : ` with ${header ? 'a' : 'no'} header`;
  return `Read as ${format}${encoding ? ` in ${encoding}` : ''}${headed}${cards}.`;
}
