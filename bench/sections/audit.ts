import { MOST_RULE_SETS } from '../../lib/rounds/rule-sets.ts';
import { MILLION } from '../files.ts';
import { playedCsv, ruleSetsJsonl } from '../game-files.ts';
import { commandOf, median, node, outputOf, program, redirected, run, withPeak } from '../measure.ts';
import { againstOther, figure, heading, show, target } from '../report.ts';

type Measured = Awaited<ReturnType<typeof withPeak>>;

const shown = ({ ms, mb }: Measured): string => `${show(ms)} ms, ${show(mb)} MB`;

export async function audit(other: string | undefined): Promise<void> {
  heading('batch audit --dealt-order, on rounds of five seats');
  const file = playedCsv(MILLION, 100_000);
  figure('only parsing a million rows', `${show((await run(node(program('parse-only'), 'csv', file))).ms)} ms`);
  const [ours, theirs]: [Measured[], Measured[]] = [[], []];
  for (let turn = 0; turn < 3; turn++) {
    ours.push(await auditOf(file));
    if (other) theirs.push(await auditOf(file, [], other));
  }
  const usual = (runs: Measured[]): Measured => ({
    ...runs[0]!,
    ms: median(runs.map(({ ms }) => ms)),
    mb: median(runs.map(({ mb }) => mb)),
  });
  const { ms, mb } = usual(ours);
  target('a million rows, 100,000 players', shown(usual(ours)), 'under 15,000 ms and 250 MB', ms < 15_000 && mb < 250);
  if (other) {
    againstOther('time', ms, usual(theirs).ms, 'ms');
    againstOther('memory', mb, usual(theirs).mb, 'MB');
  }

  heading('batch audit --interleaved, with 100 players');
  const small = await auditOf(playedCsv(MILLION, 100), ['--interleaved']);
  const large = await auditOf(playedCsv(10 * MILLION, 100), ['--interleaved']);
  figure('a million rows', shown(small));
  target(
    'ten million rows',
    shown(large),
    'at most 15x the time and 2x the memory',
    large.ms <= 15 * small.ms && large.mb <= 2 * small.mb,
  );

  heading('batch audit of rounds that take turns among rule sets');
  for (const count of [MOST_RULE_SETS / 4, MOST_RULE_SETS]) {
    // By then each rule set has met most hands.
    const [few, many] = [await auditOf(ruleSetsJsonl(150_000, count)), await auditOf(ruleSetsJsonl(300_000, count))];
    figure(`150,000 rounds, ${count} rule sets`, `${shown(few)}; then ${show((many.ms - few.ms) / 150)} µs a round`);
  }
}

/** A refused row or a wrong payment would fail the command. */
function auditOf(file: string, flags: string[] = [], root?: string): Promise<Measured> {
  const command = node(commandOf(root), 'batch', 'audit', file, '--rules', 'common', '--dealt-order', ...flags);
  return withPeak(redirected(command, outputOf('ours')));
}
