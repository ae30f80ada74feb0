import type { Command } from 'commander';
import { AUDIT } from '../audit/task.ts';
import { answerFile, type Batch } from '../batch/run.ts';
import { addWarnings, type Summary } from '../batch/summary.ts';
import { HAND_FILES, type HandFile } from '../batch/hand-queries.ts';
import { batchFields, fileFields } from '../batch/options.ts';
import type { Chunks } from '../batch/bytes/chunks.ts';
import { InputError, printable } from '../cards/input-error.ts';
import { findTask, TASKS } from '../jobs/tasks.ts';
import { QUERY_NAMES } from '../queries/names.ts';
import { kindOf } from '../schema/fields.ts';
import { addFlag, readFlags, repeatedFlags, toFlag } from './flags.ts';
import { openInput, withProgress } from './input.ts';
import { warn } from './messages.ts';
import { writeOutput } from './output.ts';
import { describeAudit, hasFindings, isAudit } from '../audit/findings.ts';
import { counted, figure } from '../cards/wording.ts';

function help(): string {
  const names = (test: (file: HandFile | undefined) => boolean): string =>
    QUERY_NAMES.filter((name) => test(HAND_FILES[name])).join(', ');
  return `
The form, separator and encoding of a file are found from its content, and gzip is unpacked:
  lines    one hand per line
  counted  a count, then the hands; for ${names((file) => file?.size !== undefined)}
  csv      a table with a "cards" or "hand" column, or card1, card2, ...
  jsonl    one JSON request per line
  json     an array of hands or requests, or one request
Only JSON can be used for ${names((file) => !file)}.

audit checks played rounds. It takes a table with one row per seat, and the columns
round, cards, banker and paid; and where present table, seat, player, stake, bid, balance
and rules. --map gives your own headings for them. It also takes JSON Lines of rounds, and
the export of the log. Unless each round names its rules, an audit needs --rules.

Exit status: 0 when all was answered; 1 when some rows were refused, a count was
wrong or an audit has a finding; 2 for bad usage or unreadable input.

Examples:
  echo 1 10 4 5 12 | bullrun batch expectation
  bullrun batch straight hands.csv --columns 2,4,6,8,10 --ace either --out answers.csv
  bullrun batch audit rounds.csv --rules common --out checked.csv
  bullrun batch audit export.csv --rules casino --map round=game_no,cards=dealt,paid=coins`;
}

type Flags = { out?: string; json?: boolean } & Record<string, string | boolean>;

export function addBatchCommand(program: Command): void {
  const command = program
    .command('batch')
    .description('Answer a query for every row of a file')
    .argument('<query>', TASKS.map((task) => task.name).join(', '))
    .argument('[file]', 'The file of hands (default: standard input)')
    .option('--out <file>', 'Write to this file, gzipped if it ends in .gz (default: standard output)')
    .option('--json', 'Print the summary as JSON, on standard error')
    .addHelpText('after', help)
    .action(runBatch);
  for (const [name, field] of Object.entries(fileFields.entries)) addFlag(command, name, field);

  // Required fields must come from the rows. Only optional fields become flags, which apply to the whole file.
  const options = TASKS.flatMap(({ request }) => Object.entries(request.entries)).filter(
    ([, field]) => field.type === 'optional' && kindOf(field) !== 'hand',
  );
  // Where tasks share an option, the help shows the first one's form of it.
  for (const [name, field] of options.filter(([name], at) => options.findIndex(([first]) => first === name) === at)) {
    const users = TASKS.filter(({ request }) => request.entries[name]?.type === 'optional').map((query) => query.name);
    addFlag(command, name, field, `Options of ${users.join(', ')}:`);
  }
}

async function runBatch(
  name: string,
  file: string | undefined,
  { out = '-', json, ...flags }: Flags,
  command: Command,
): Promise<void> {
  const task = findTask(name);
  const schema = batchFields(task);
  const foreign = Object.keys(flags).find((flag) => !(flag in schema.entries));
  if (foreign) throw new InputError('unknown-field', `${toFlag(foreign)} is not an option of ${name}.`);

  const options = readFlags(schema, flags);
  const input = await openInput(file ?? '-');
  const batch = answerFile(input.chunks, task, options);
  const { summary } = batch;
  addWarnings(summary, { warnings: repeatedFlags(command) });
  try {
    const answers = withSmallHeap(batch, task === AUDIT);
    // Answers that scroll by in the terminal are progress enough.
    const output = out === '-' && process.stdout.isTTY ? answers : withProgress(answers, input, () => summary.rows);
    // An audit's verdict is on the whole file, however little of its output is read.
    if (!(await writeOutput(output, out, input.stats, task === AUDIT))) return;
  } finally {
    void input.close();
  }

  addWarnings(summary, { warnings: doubtsOfName(out, summary) });
  if (json) process.stderr.write(`${JSON.stringify(summary)}\n`);
  else {
    warn(summary);
    // An audit's findings are in its summary, and so is an encoding that may have been guessed wrongly.
    if (!isClean(summary) || process.stderr.isTTY || task === AUDIT || summary.encoding)
      process.stderr.write(describeSummary(summary));
  }
  process.exitCode = isClean(summary) ? 0 : 1;
}

/** Warns when the extension of --out is misleading: a result always has the format of its input. */
function doubtsOfName(out: string, { format = 'lines' }: Summary): string[] {
  const [, ending] =
    (format.startsWith('json') ? /\.([ct]sv)(?:\.gz)?$/i : /\.(jsonl?|ndjson)(?:\.gz)?$/i).exec(out) ?? [];
  if (ending === undefined) return [];
  const written = format.startsWith('json') ? 'JSON Lines' : format === 'csv' ? 'a table' : 'lines of text';
  return [`--out ends in .${ending}, but the result is ${written}, because it has the form of the input.`];
}

/** Keeps V8's heap small for JSON and audits. Other files skip this, since changing V8's flags voids the code cache. */
async function* withSmallHeap({ output, summary }: Batch, isAudit: boolean): Chunks {
  let isFirst = true;
  for await (const chunk of output) {
    const isJson = summary.format?.startsWith('json') === true;
    if (isFirst && (isJson || isAudit)) (await import('../jobs/heap.ts')).keepHeapSmall(isJson ? undefined : 150);
    isFirst = false;
    yield chunk;
  }
}

export function isClean(summary: Summary): boolean {
  if (isAudit(summary)) return !hasFindings(summary);
  return summary.refused === 0 && summary.countMismatch === undefined;
}

export function describeSummary(summary: Summary): string {
  const { rows, answered, refused, countMismatch, titleRows } = summary;
  const sentences = [
    `${counted(rows, 'row')}: ${figure(answered)} answered, ${figure(refused)} refused.`,
    refused > 0 && 'Each error stands in the place of its row.',
    countMismatch,
    describeReading(summary),
    titleRows && `Rows left out above the header: ${titleRows}.`,
  ];
  return `${[...(isAudit(summary) ? describeAudit(summary) : []), sentences.filter(Boolean).join(' ')].map(printable).join('\n')}\n`;
}

function describeReading({ format = 'lines', encoding, header, columns }: Summary): string {
  const cards = columns ? `, and the cards in column${columns.length > 1 ? 's' : ''} ${columns.join(', ')}` : '';
  const headed = header === undefined ? '' : ` with ${header ? 'a' : 'no'} header`;
  return `Read as ${format}${encoding ? ` in ${encoding}` : ''}${headed}${cards}.`;
}
