// Adapts a query to the batch engine, so that it can answer lines, table rows and JSON requests.
import { KING, type Hand } from '../cards/card.ts';
import { NOTATION, type Codec } from '../cards/codec.ts';
import { failureOf, InputError, orRefusal, quote } from '../cards/input-error.ts';
import { PRESET_NAMES } from '../niuniu/rules.ts';
import type { Query } from '../queries/query.ts';
import { isHand, isRecord, kindOf } from '../schema/fields.ts';
import { fromText } from '../schema/from-text.ts';
import { isTooLong, rowTooLong } from './bytes/lines.ts';
import { countCards, isMissing, plainCell, withoutComment } from './cells.ts';
import type { CsvWriter, Row } from './csv.ts';
import type { TableLayout } from './detect/header.ts';
import { optionColumns, withoutAnswers } from './detect/headings.ts';
import type { Layout } from './detect/layout.ts';
import { FastPath } from './fast/scanner.ts';
import { makeTableScanner } from './fast/table.ts';
import { JsonLinesFormat, LineWriter, parseLine, type LineAnswerer } from './formats/jsonl.ts';
import { LinesFormat } from './formats/lines.ts';
import { handInRow, TableFormat, type RowAnswerer } from './formats/table.ts';
import { HAND_FILES, type FastPaths, type HandAnswers } from './hand-queries.ts';
import { FORMATS, keptFields, type FileOptions } from './options.ts';
import type { Format, PreparedTask, Task } from './run.ts';
import { tryRow, type Summary } from './summary.ts';

type Options = Readonly<Record<string, unknown>>;

export function taskOf(query: Query): Task {
  return { name: query.name, request: query.request, prepare: (...settings) => prepareQuery(query, ...settings) };
}

function prepareQuery(query: Query, options: Options, file: FileOptions, mayBeFast: boolean): PreparedTask {
  const handFile = HAND_FILES[query.name];
  const hands = handFile?.prepare(options);
  const codec = hands?.codec ?? NOTATION;
  const size = hands?.size ?? handFile?.size;
  const isUnderstood = Object.keys(options).every((name) => hands?.fast?.understands.includes(name));
  const fast = mayBeFast && isUnderstood ? hands?.fast : undefined;
  const checkSizeAmong = (first: readonly Hand[], format: string): ((hand: Hand) => Hand) =>
    size === undefined && file.format === undefined && first.some((hand) => countCards(hand, codec) > 1)
      ? (hand) => notLone(hand, codec, format)
      : (hand) => hand;

  function open(layout: Layout, summary: Summary): Format {
    if (layout.format === 'jsonl' || layout.format === 'json' || !hands) {
      const settings = {
        query,
        options,
        answerHand: hands?.answer,
        takesHands: layout.format === 'json',
        isFast: fast !== undefined && file.keep === undefined,
      };
      return new JsonLinesFormat(new Requests(settings, keptFields(file), summary));
    }
    if (layout.format === 'csv') {
      const checked = checkSizeAmong(
        layout.firstRows.map(({ cells }) => layout.columns.map((at) => cells[at] ?? '').join(' ')),
        'csv',
      );
      const settings = { query, options, hands, fast, handIn: (row: Row): Hand => checked(handInRow(row, layout)) };
      return new TableFormat(layout, (writer) => new HandRows(settings, layout, writer, summary), summary);
    }
    const checked = checkSizeAmong(layout.firstLines.map(withoutComment), 'lines');
    const answer = hands.answerBriefly ?? hands.answer;
    const brief = (found: object): string => hands.brief(found);
    return new LinesFormat(
      layout,
      { answer: (hand) => answer(checked(hand)), brief, makeScanner: fast?.makeLineScanner },
      summary,
    );
  }

  return {
    name: query.name,
    formats: hands ? FORMATS : ['jsonl', 'json'],
    codec,
    size,
    highestRank: Math.max(KING, Number(options.maxRank ?? KING)),
    columns: file.columns,
    options: optionNames(query),
    answerHeadings: hands?.columns ?? [],
    lacksLength: 'length' in query.request.entries && options.length === undefined,
    mayCountOnOneLine: handFile?.mayCountOnOneLine,
    open,
  };
}

function optionNames({ request }: Query): string[] {
  return Object.keys(request.entries).filter((field) => field !== 'cards');
}

/** This matches the end of one card and the rank of the next, which spares most hands a second parse. */
const SEVERAL_CARDS = /[\dakqjt][shcd\u2000-\u9fff]{0,2}[ ,;、]+[\u2600-\u9fff]{0,2}[\dakqjt](?![a-z]{2})/i;

/** Refuses a row of one card. A lone card is always a straight, so a row of totals would pass for one. */
function notLone(hand: Hand, codec: Codec, format: string): Hand {
  const mayBeLone = typeof hand === 'string' ? !SEVERAL_CARDS.test(hand) : hand.length === 1;
  if (!mayBeLone || countCards(hand, codec) !== 1) return hand;
  throw new InputError(
    'invalid-row',
    `The row has one card among longer hands, so it may be a count or a total. If it is a hand, use --format ${format}.`,
  );
}

interface RowSettings {
  readonly query: Query;
  readonly options: Options;
  /** This is the query, prepared with the options of the whole file. */
  readonly hands: HandAnswers;
  readonly fast: FastPaths | undefined;
  readonly handIn: (row: Row) => Hand;
}

/** The fast path compares single bytes, and takes a space to be part of a hand. */
const FAST_SEPARATORS = ',;\t|';
const MOST_KEPT_OPTIONS = 256;

/** Answers the hand in each row of a table. A column that is named after an option gives the row its own value. */
class HandRows implements RowAnswerer {
  readonly headings: readonly string[];
  readonly fastPath: FastPath | undefined;
  private readonly optionColumns: readonly (readonly [name: string, column: number])[];
  /** This caches the prepared query for each combination of values in the option columns. */
  private readonly prepared = new Map<string, HandAnswers>();
  private readonly textOf: (answer: object, hands: HandAnswers) => string;

  constructor(
    private readonly settings: RowSettings,
    layout: TableLayout,
    private readonly writer: CsvWriter,
    private readonly summary: Summary,
  ) {
    const { query, hands, fast } = settings;
    const given = withoutAnswers(layout.header?.cells ?? [], hands.columns);
    this.optionColumns = optionColumns(given, optionNames(query)).filter(([, at]) => !layout.columns.includes(at));
    this.headings = this.headingsFor(layout.firstRows);
    const numberText = (number: number): string =>
      layout.hasDecimalComma ? String(number).replace('.', ',') : String(number);
    this.textOf = rememberText((answer, asked: HandAnswers) => {
      const values = (asked.flatten?.(answer) ?? answer) as Record<
        string,
        string | number | boolean | unknown[] | undefined
      >;
      const cells = this.headings.map((heading) => values[heading] ?? '');
      return writer.cells(
        cells.map((value) =>
          typeof value === 'number' ? numberText(value) : Array.isArray(value) ? value.join(' ') : String(value),
        ),
      );
    });

    if (!fast || layout.suitColumns || !FAST_SEPARATORS.includes(layout.separator)) return;
    const textFor = (hand: Hand): string => this.textOf(hands.answer(hand), hands) + layout.separator;
    const writeCells = fast.makeCellWriter({ headings: this.headings, separator: layout.separator, textFor });
    const watched = [...layout.watched, ...this.optionColumns.map(([, at]) => at)];
    this.fastPath = new FastPath((input, output) =>
      makeTableScanner({ ...layout, watched }, writeCells, input, output),
    );
  }

  answer(row: Row): string {
    let hands = this.settings.hands;
    const answer = tryRow(this.summary, () => {
      const hand = this.settings.handIn(row);
      if (this.optionColumns.length > 0) hands = this.checkColumns(this.queryFor(row));
      return hands.answer(hand);
    });
    if (!(answer instanceof InputError)) return this.writer.row(row, this.textOf(answer, hands));
    return this.writer.refusedRow(row, this.headings.length, `line ${row.line}: ${answer.message}`);
  }

  private queryFor({ cells }: Row): HandAnswers {
    const texts = this.optionColumns
      .map(([name, at]) => [name, cells[at]?.trim() ?? ''] as const)
      .filter(([, text]) => !isMissing(text));
    return texts.length === 0 ? this.settings.hands : this.prepare(texts);
  }

  private prepare(texts: readonly (readonly [name: string, text: string])[]): HandAnswers {
    const { query, options } = this.settings;
    const key = texts.join('\n');
    const known = this.prepared.get(key);
    if (known) return known;
    const plain = texts.map(([name, text]) => [name, plainOption(text, kindOf(query.request.entries[name]!))] as const);
    const hands = orRefusal(() =>
      HAND_FILES[query.name]!.prepare({ ...options, ...fromText(query.request, Object.fromEntries(plain)) }),
    );
    if (hands instanceof InputError)
      throw new InputError(hands.code, `${hands.message} If that column is no option, rename it.`, hands.where);
    if (this.prepared.size === MOST_KEPT_OPTIONS) this.prepared.clear();
    this.prepared.set(key, hands);
    return hands;
  }

  /** A row's options can add columns after the header is written, so it allows for the first rows and each preset. */
  private headingsFor(firstRows: readonly Row[]): string[] {
    const { length } = this.optionColumns;
    const presets = this.optionColumns.some(([name]) => name === 'rules') ? PRESET_NAMES : [];
    const ways = [
      ...(length > 0 ? firstRows : []).map((row) => () => this.queryFor(row)),
      ...presets.map((rules) => () => this.prepare([['rules', rules]])),
    ];
    // A row with a bad option is refused later, when it is answered.
    const columns = ways.map(orRefusal).flatMap((hands) => (hands instanceof InputError ? [] : hands.columns));
    return [...new Set([...this.settings.hands.columns, ...columns])];
  }

  private checkColumns(hands: HandAnswers): HandAnswers {
    const missing = hands.columns.find((column) => !this.headings.includes(column));
    if (missing === undefined) return hands;
    throw new InputError(
      'invalid-row',
      `The options of this row need the column ${quote(missing)}, which the first rows did not. Move one such row to the top.`,
    );
  }
}

/** A spreadsheet writes `Common` for `common`, a data frame 5.0 for 5, and a database 1 or t for true. */
function plainOption(text: string, kind: string): string {
  if (kind === 'boolean' && /^(?:[01tf]|yes|no)$/i.test(text)) return String(/^[1ty]/i.test(text));
  return /^[a-z-]+$/i.test(text) ? text.toLowerCase() : /^\d+[.,]0+$/.test(text) ? plainCell(text) : text;
}

interface RequestSettings {
  readonly query: Query;
  readonly options: Options;
  /** Answers a bare hand with the file's options. It is undefined for a query that needs a whole request. */
  readonly answerHand: ((cards: Hand) => object) | undefined;
  /** When true, a row may be a bare hand as well as a request object. */
  readonly takesHands: boolean;
  readonly isFast: boolean;
}

/** This matches the usual row, such as `{"id":7,"cards":"3 4 5"}`, much faster than JSON.parse reads it. */
const PLAIN_REQUEST =
  /^\{(?:"id": ?("[\w-]*"|[1-9]\d{0,14}|0), ?)?"cards": ?(?:"([\w ]*)"|(\[(?:1?\d, ?){1,12}1?\d\]))\}$/;

/** Answers the request on each line. A row's own fields override the file's options. */
class Requests implements LineAnswerer {
  private readonly writer: LineWriter;
  /** These are the echoed fields that the query does not take. */
  private readonly foreign: readonly string[];
  private readonly textOf: (answer: object, _: undefined) => string;

  constructor(
    private readonly settings: RequestSettings,
    keep: readonly string[],
    private readonly summary: Summary,
  ) {
    this.writer = new LineWriter(keep);
    this.foreign = this.writer.echoed.filter((name) => !Object.hasOwn(settings.query.request.entries, name));
    this.textOf = rememberText((answer) => this.writer.rest(answer));
  }

  answer(line: string, number: number): string {
    const { query, answerHand, takesHands, isFast } = this.settings;
    let start = this.writer.numbered(number);
    const answer = tryRow(this.summary, () => {
      // The row limit applies only to queries on one hand, since a round can have thousands of bettors.
      if (answerHand && isTooLong(line)) throw rowTooLong();
      const plain = isFast && PLAIN_REQUEST.exec(line);
      if (plain) {
        if (plain[1]) start += `"id":${plain[1]},`;
        return answerHand!(plain[2] ?? (JSON.parse(plain[3]!) as number[]));
      }
      const row = parseLine(line);
      if (takesHands && answerHand && isHand(row)) return answerHand(row);
      if (!isRecord(row)) return query.answer(row);
      start += this.writer.echoes(row, line);
      if (answerHand && isHand(row.cards) && this.hasOnlyCards(row)) return answerHand(row.cards);
      return query.answer(this.requestIn(row));
    });
    return (
      start +
      (answer instanceof InputError ? this.writer.rest({ error: failureOf(answer) }) : this.textOf(answer, undefined))
    );
  }

  /** Merges the row over the file's options. It loops, since object spread takes as long as parsing the line. */
  private requestIn(row: Readonly<Record<string, unknown>>): object {
    const { options } = this.settings;
    let request: Record<string, unknown> = {};
    for (const name in options) request[name] = options[name];
    for (const name in row) {
      if (this.foreign.includes(name) || (row[name] === null && Object.hasOwn(options, name))) continue;
      // Assigning to `__proto__` would set the prototype, and hide an unknown field from the schema.
      if (name === '__proto__') request = { ...request, [name]: row[name] };
      else request[name] = row[name];
    }
    return request;
  }

  private hasOnlyCards(row: object): boolean {
    for (const name in row) if (name !== 'cards' && !this.foreign.includes(name)) return false;
    return true;
  }
}

/** This is more than the distinct answers of any query that shares them. */
const MOST_REMEMBERED = 2048;

/** Memoises `write` by object identity. Formatting is slow, so quick queries share one object for equal answers. */
function rememberText<Context>(write: (answer: object, context: Context) => string): typeof write {
  const known = new Map<object, string>();
  let hits = 0;
  return (answer, context) => {
    // The cache filled without a hit, so this query does not share its answers and look-ups are wasted.
    if (known.size === MOST_REMEMBERED && hits === 0) return write(answer, context);
    const remembered = known.get(answer);
    if (remembered !== undefined) {
      hits++;
      return remembered;
    }
    const text = write(answer, context);
    if (known.size < MOST_REMEMBERED) known.set(answer, text);
    return text;
  };
}
