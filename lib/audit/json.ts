// Audits JSON Lines. Each line is either a request with `paid` on its seats, or a log record.
import { digitsOf, LineWriter, parseLine, type LineAnswerer } from '../batch/formats/jsonl.ts';
import { addWarnings, countAnswered, countRefused, type Summary } from '../batch/summary.ts';
import { failureOf, InputError, quote } from '../cards/input-error.ts';
import { Amounts, findDecimals } from '../rounds/amounts.ts';
import { settleCall } from '../rounds/calls.ts';
import { MissingTerms, otherDecimals, OtherReadings, type Reading, type Term } from '../rounds/readings.ts';
import {
  amountsIn,
  isLoggedRound,
  isLogRecord,
  readRecord,
  readRequest,
  type Json,
  type RequestedRound,
} from '../rounds/request.ts';
import { isPaidWrongly, type CheckedRound, type RoundId, type RoundName } from '../rounds/round.ts';
import { isFaultOfRound, noRules, RuleSets } from '../rounds/rule-sets.ts';
import { settleAgain } from '../rounds/settle.ts';
import { readMap, type ColumnMap } from '../rounds/table/map.ts';
import { isRecord } from '../schema/fields.ts';
import { Ledger } from './ledger.ts';
import type { AuditOptions } from './options.ts';

/** This many lines are buffered at the start, to infer the file's decimals from them. */
const SAMPLED_LINES = 200;

interface Opened {
  readonly amounts: Amounts;
  readonly ledger: Ledger;
  readonly others: OtherReadings<Json>;
}

export class AuditLines implements LineAnswerer {
  private readonly writer: LineWriter;
  /** For JSON, the map can only say that the game has no stakes, bids or balances. */
  private readonly map: ColumnMap;
  private readonly ruleSets = new RuleSets();
  /** The service settles in whole units, whatever the decimals of the other lines are. */
  private readonly amountsOfLog: Amounts;
  private readonly held: { readonly line: string; readonly number: number }[] = [];
  private readonly missing = new MissingTerms();
  private opened: Opened | undefined;
  private readonly ofLog = { skipped: 0, skippedRefusals: 0, duplicates: 0 };
  private hasRecords = false;
  private hasRequests = false;

  constructor(
    private readonly options: AuditOptions,
    keep: readonly string[],
    private readonly summary: Summary,
  ) {
    this.writer = new LineWriter(keep);
    this.amountsOfLog = new Amounts(0, { tolerance: options.tolerance });
    this.map = readMap(options.map);
    const given = { ...options, map: [...this.map.values()].join('') };
    const idle = (['map', 'game', 'interleaved'] as const).filter((name) => Boolean(given[name]));
    addWarnings(summary, {
      warnings: idle.map((name) => `"${name}" is for tables, and was ignored: the file is JSON.`),
    });
  }

  answer(line: string, number: number): string {
    if (this.opened) return this.audit(line, number, this.opened);
    return this.held.push({ line, number }) < SAMPLED_LINES ? '' : this.answerHeld();
  }

  finish(): string {
    const text = this.answerHeld();
    this.missing.check();
    const { rules } = this.options;
    // The summary shows --rules only if the file has requests, since each log record has its own rules.
    Object.assign(this.summary, this.hasRecords ? this.ofLog : { skipped: 0 }, this.hasRequests && rules && { rules });
    this.opened!.ledger.finish(this.summary);
    return text;
  }

  private answerHeld(): string {
    const opened = (this.opened ??= this.open());
    return this.held
      .splice(0)
      .map(({ line, number }) => this.audit(line, number, opened))
      .join('');
  }

  private open(): Opened {
    const { decimals, tolerance } = this.options;
    const rows = this.held.map(({ line }) => unlessBad(() => parseLine(line)));
    const sample = rows.filter(isRecord).filter((row) => !isLogRecord(row) && (row.rules ?? this.options.rules));
    const isRightIn =
      (amounts: Amounts) =>
      (row: Json): boolean =>
        unlessBad(() => !isPaidWrongly(this.settle({ id: 0 }, row, amounts).round)) === true;
    const countRight = (amounts: Amounts): number => sample.filter(isRightIn(amounts)).length;
    const amounts = new Amounts(decimals ?? findDecimals(sample.flatMap(amountsIn), { tolerance }, countRight), {
      tolerance,
    });
    const findReadings = (): Reading<Json>[] => (decimals === undefined ? otherDecimals(amounts, isRightIn) : []);
    const others = new OtherReadings(sample, isRightIn(amounts), findReadings);
    return { amounts, others, ledger: new Ledger(this.options, amounts, this.ruleSets) };
  }

  private audit(line: string, number: number, opened: Opened): string {
    const { writer } = this;
    let text = writer.numbered(number);
    let id: RoundId | undefined;
    try {
      const row = parseLine(line);
      if (!isRecord(row)) throw new InputError('invalid-request', `A round must be an object, not ${quote(row)}.`);
      const isOfLog = isLogRecord(row);
      this[isOfLog ? 'hasRecords' : 'hasRequests'] = true;
      if (isOfLog && this.skips(row, opened.ledger)) return '';
      text += writer.echoes(row, line);
      id = readId(row, isOfLog ? ['ref', 'id'] : ['round', 'ref'], line);
      return (
        text +
        writer.rest(isOfLog ? this.auditRecord(id, row, opened) : this.auditRequest(id, row, line, number, opened))
      );
    } catch (error) {
      if (!isFaultOfRound(error)) throw error;
      opened.ledger.addRefused(error, number);
      countRefused(this.summary, 1);
      return text + writer.rest({ round: id, error: failureOf(error) });
    }
  }

  /** Says whether to skip a log record, as a duplicate or as not being a round, and counts it if so. */
  private skips(record: Json, { calls }: Ledger): boolean {
    if (typeof record.id === 'string' && !calls.isNewRecord(record.id)) this.ofLog.duplicates++;
    else if (isLoggedRound(record)) return false;
    else {
      this.ofLog.skipped++;
      if (isRecord(record.error)) this.ofLog.skippedRefusals++;
      calls.addRefusal(record);
    }
    return true;
  }

  private auditRecord(id: RoundId, row: Json, { ledger }: Opened): object {
    const recorded = readRecord(row, this.ruleSets.find);
    const round = settleCall(id, row, recorded, this.amountsOfLog, this.options.blindBanker);
    return { round: id, ...this.add(recorded, round, ledger), ...answerFor(recorded, round, this.amountsOfLog) };
  }

  private auditRequest(
    id: RoundId,
    row: Json,
    line: string,
    number: number,
    { amounts, ledger, others }: Opened,
  ): object {
    const place = `The round at line ${number}`;
    if ((row.rules ?? this.options.rules) === undefined) throw noRules(`${place} has no "rules".`);
    const table = (row.table ?? '') === '' || typeof row.table === 'object' ? undefined : readId(row, ['table'], line);
    const settle = (): Settled => this.settle({ id, table: table?.toString() }, row, amounts);
    const settled = unlessBad(settle);
    const isRight = settled && !isPaidWrongly(settled.round);
    if (!isRight) others.check(row, place);
    // If the round could not be settled, settling it again throws the error that was swallowed above.
    const { recorded, round } = settled ?? settle();
    if (!isRight && recorded.doubt !== undefined)
      throw new InputError('invalid-field', `The round may be right under another bid. ${recorded.doubt}`, {
        field: 'bid',
      });
    this.missing.add(round, (term) => !this.map.has(term) && !holds(recorded, term));
    const shown = this.writer.echoed.includes('table') ? undefined : table;
    return { table: shown, round: id, ...this.add(recorded, round, ledger), ...answerFor(recorded, round, amounts) };
  }

  /** A round's own rules override the file's. */
  private settle(name: RoundName, row: Json, amounts: Amounts): Settled {
    const { rules, cardIds, blindBanker } = this.options;
    const own = Object.entries(row).filter(
      ([field, value]) => value !== null && (REQUEST_FIELDS.test(field) || !this.writer.echoed.includes(field)),
    );
    const recorded = readRequest({ rules, cardIds, ...Object.fromEntries(own) }, amounts, this.ruleSets.find);
    return { recorded, round: settleAgain(name, recorded, amounts, blindBanker) };
  }

  private add(
    recorded: RequestedRound,
    round: CheckedRound,
    ledger: Ledger,
  ): { wrong: boolean; repeated: true | undefined } {
    const isRepeated = ledger.add(round);
    countAnswered(this.summary, 1);
    addWarnings(this.summary, recorded);
    return { wrong: isPaidWrongly(round), repeated: isRepeated || undefined };
  }
}

interface Settled {
  readonly recorded: RequestedRound;
  readonly round: CheckedRound;
}

function holds({ query, hasStakes, bid, seats }: RequestedRound, term: Term): boolean {
  if (term === 'balance') return seats.some(({ balance }) => balance !== undefined);
  return term === 'stake' ? hasStakes : bid !== undefined || query !== 'showdown';
}

function unlessBad<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch (error) {
    if (!isFaultOfRound(error)) throw error;
    return undefined;
  }
}

function answerFor({ query, game, seats, warnings }: RequestedRound, round: CheckedRound, amounts: Amounts): object {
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

/** These fields belong to the request, and so are read even if `keep` also copies them to the output. */
const REQUEST_FIELDS = /^(?:banker|players|hands|bettors|bid|rules|cardIds|query)$/;

/** Reads an id from the first of `fields` that is set. A 64-bit id becomes text, since a number would round it. */
function readId(row: Readonly<Record<string, unknown>>, fields: readonly [string, ...string[]], line: string): RoundId {
  const field = fields.find((name) => row[name] !== undefined && row[name] !== null);
  if (field === undefined)
    throw new InputError('missing-field', `The field "${fields[0]}" is missing.`, { field: fields[0] });
  const id = row[field];
  if (typeof id === 'number') return Number.isSafeInteger(id) ? id : (digitsOf(field, id, line) ?? id);
  if (typeof id === 'string' && id !== '') return id;
  throw new InputError('invalid-field', `"${field}" must be text or a number, not ${quote(id)}.`, { field });
}
