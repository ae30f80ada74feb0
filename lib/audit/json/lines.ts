import { addWarnings, countAnswered, countRefused, type Summary } from '../../batch/form.ts';
import { digitsOf, errorOf, LineWriter, type LineAnswerer } from '../../batch/forms/json.ts';
import { InputError, quote } from '../../cards/input-error.ts';
import type { Warned } from '../../cards/warnings.ts';
import { readGame } from '../../queries/rule-set.ts';
import { isRecord, parseJson, withoutNulls } from '../../schema/fields.ts';
import { Amounts } from '../amounts.ts';
import { Ledger } from '../ledger.ts';
import type { AuditOptions } from '../options.ts';
import { isPaidWrongly, type AuditedRound, type RoundId } from '../round.ts';
import { settleAgain } from '../settle.ts';
import { isLoggedRound, isLogRecord, readRecord, readRequest, type Json, type RequestedRound } from './request.ts';

/** Audits one round on each line. */
export class AuditLines implements LineAnswerer {
  private readonly amounts: Amounts;
  private readonly ledger: Ledger;
  private readonly writer: LineWriter;
  /** Kept apart, so that they cannot crowd out the warnings about the whole file. */
  private readonly ofRounds: Warned = {};
  private skipped = 0;
  private hasPayments = false;

  constructor(
    private readonly options: AuditOptions,
    keep: readonly string[],
    private readonly summary: Summary,
  ) {
    this.amounts = new Amounts(options.decimals);
    this.ledger = new Ledger(options, this.amounts);
    this.writer = new LineWriter(keep);
    const idle = (['map', 'game'] as const).filter((name) => options[name] !== undefined);
    addWarnings(summary, {
      warnings: idle.map((name) => `"${name}" is for tables, and was ignored: the file is JSON.`),
    });
  }

  answer(line: string, number: number): string {
    const { writer, summary } = this;
    let text = writer.numbered(number);
    let id: RoundId | undefined;
    try {
      const row = parseJson(line.trim(), 'The line');
      if (!isRecord(row)) throw new InputError('invalid-request', `A round must be an object, not ${quote(row)}.`);
      const isRecordOfLog = isLogRecord(row);
      if (isRecordOfLog && !isLoggedRound(row)) {
        this.skipped++;
        return '';
      }
      text += writer.echoes(row, line);
      id = readId(row, isRecordOfLog ? ['ref', 'id'] : ['round', 'ref'], line);
      const recorded = isRecordOfLog
        ? readRecord(row, readGame)
        : readRequest(this.requestIn(row), this.amounts, readGame);
      const amounts = isRecordOfLog ? new Amounts(0) : this.amounts;
      const round = settleAgain(id, recorded, amounts);
      this.ledger.add(isRecordOfLog ? asCall(round, row, this.amounts) : round);
      this.hasPayments ||= round.seats.some(({ difference }) => difference !== undefined);
      countAnswered(summary, 1);
      addWarnings(this.ofRounds, recorded);
      return text + writer.rest({ round: id, wrong: isPaidWrongly(round), ...answerFor(recorded, round, amounts) });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.ledger.addRefused();
      countRefused(summary, 1);
      return text + writer.rest({ round: id, ...errorOf(error) });
    }
  }

  finish(): void {
    const { summary, warnings } = this.ledger.report();
    Object.assign(this.summary, { skipped: this.skipped }, summary);
    if (this.summary.answered > 0 && !this.hasPayments) warnings.push('No seat has "paid", so no payment was checked.');
    addWarnings(this.summary, { warnings: [...warnings, ...(this.ofRounds.warnings ?? [])] });
  }

  /** A round's own rules override the file's. */
  private requestIn(row: Readonly<Record<string, unknown>>): Record<string, unknown> {
    const own = Object.entries(row).filter(
      ([name, value]) => value !== null && (REQUEST_FIELDS.test(name) || !this.writer.echoed.includes(name)),
    );
    return { rules: this.options.rules, cardIds: this.options.cardIds, ...Object.fromEntries(own) };
  }
}

function asCall(round: AuditedRound, { caller, request }: Json, { unitsInOne }: Amounts): AuditedRound {
  const seats = round.seats.map((seat) => ({ ...seat, difference: seat.difference && seat.difference * unitsInOne }));
  return { ...round, seats, call: JSON.stringify([caller, withoutNulls(request)], withSortedFields) };
}

/** A client may write the fields of a retry in another order. */
function withSortedFields(_: string, value: unknown): unknown {
  return isRecord(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;
}

function answerFor({ query, game, seats, warnings }: RequestedRound, round: AuditedRound, amounts: Amounts): object {
  const toAmount = (units: number | undefined): number | undefined => units && amounts.toAmount(units);
  const shown = round.seats.map(({ hand, net, difference }, at) => {
    const { id, paid, bets } = seats[at]!;
    const type = bets ? undefined : game.types[hand!.level];
    return { id, type, net: toAmount(net), paid: toAmount(paid), difference: toAmount(difference) };
  });
  return {
    game: query,
    banker: query === 'pot' ? undefined : shown.shift(),
    [query === 'crowd' ? 'bettors' : 'players']: shown,
    warnings: warnings.length > 0 ? warnings : undefined,
  };
}

/** These are read even when `keep` echoes them too. */
const REQUEST_FIELDS = /^(?:banker|players|hands|bettors|bid|rules|cardIds|query)$/;

/** From the first of `fields` that is given. A 64-bit id becomes text, since a number cannot hold it. */
function readId(row: Readonly<Record<string, unknown>>, fields: readonly [string, string], line: string): RoundId {
  const field = fields.find((name) => row[name] !== undefined && row[name] !== null);
  if (field === undefined)
    throw new InputError('missing-field', `The field "${fields[0]}" is missing.`, { field: fields[0] });
  const id = row[field];
  if (typeof id === 'number') return Number.isSafeInteger(id) ? id : (digitsOf(field, id, line) ?? id);
  if (typeof id === 'string' && id !== '') return id;
  throw new InputError('invalid-field', `"${field}" must be text or a number, not ${quote(id)}.`, { field });
}
