// Over any run of days, the stored reports add up to the log, each record once, or else say which part is missing.
import { beforeEach, expect, it, onTestFinished, vi } from 'vitest';
import { makeRecordWriter } from '../../lib/aws/record-writer.ts';
import { useAws } from '../support/aws.ts';
import { sampleEvent } from '../support/events.ts';
import { range } from '../support/literal.ts';
import { sum } from '../support/paying.ts';
import { seededPick } from '../support/random.ts';
import { duel } from './records.ts';

const aws = useAws();
const HOUR = 3_600_000;
const START = Date.parse('2026-12-01T00:10Z');

beforeEach(() => {
  vi.useFakeTimers({ toFake: ['Date'], now: START, shouldAdvanceTime: true });
  onTestFinished(() => void vi.useRealTimers());
});

/** A stack whose settings can change, with the real function and the writer that `drain` and `replay` use. */
function stack() {
  const settings = { retentionDays: 30, timeZone: 'UTC' };
  const records = [];
  let handler;
  return {
    records,
    async deploy(changes) {
      Object.assign(settings, changes);
      vi.stubEnv('LOG_RETENTION_DAYS', String(settings.retentionDays));
      vi.stubEnv('REPORT_TIME_ZONE', settings.timeZone);
      handler = await aws.load('report');
    },
    async log(time, stake = 20 * (records.length + 1)) {
      const record = duel(time, 'a', 'b', stake);
      records.push(record);
      await makeRecordWriter({ name: aws.nameOf('QueryTable'), ...settings }, { retry: true })(record);
    },
    run: (event = sampleEvent('sweep'), context = undefined) => handler(event, context),
  };
}

async function storedReports() {
  const keys = (await aws.keys()).filter((key) => key.endsWith('.json')).sort();
  return Promise.all(keys.map(async (key) => JSON.parse(await aws.bytes(key))));
}

function expectToAddUp(reports, records) {
  expect(reports.slice(1).map(({ from }) => from)).toEqual(reports.slice(0, -1).map(({ to }) => to));
  expect(records.filter(({ at }) => at < reports[0].from || at >= reports.at(-1).to)).toEqual([]);
  for (const { day, from, to, calls, take, complete, missing } of reports) {
    const own = records.filter(({ at }) => at >= from && at < to);
    const truth = { day, calls: own.length, take: sum(own.map(({ answer }) => answer.commission)) };
    if (complete) expect({ day, calls, take }).toEqual(truth);
    else expect([calls <= own.length, missing.length > 0]).toEqual([true, true]);
  }
}

const ZONES = ['UTC', 'Asia/Shanghai', 'Pacific/Pago_Pago', 'Pacific/Kiritimati', 'Asia/Kathmandu'];

it.each(range(1, Number(process.env.SEEDS ?? 2)))('holds through the troubles of seed %i', async (seed) => {
  const pick = seededPick(seed);
  const { records, deploy, log, run } = stack();
  await deploy({ retentionDays: [30, 3][seed % 2] });
  await run();
  // With an odd seed the function is sometimes down for longer than the records are kept.
  let downUntil = 0;
  let most = new Map();
  for (let now = START; now < START + 10 * 24 * HOUR; now += (5 + pick(14)) * HOUR) {
    vi.setSystemTime(now);
    await log(now);
    const trouble = pick(12);
    if (trouble < 2) await log(Math.max(START, now - pick(60) * HOUR));
    if (now < downUntil) continue;
    if (trouble === 2) downUntil = now + pick(5 * 24) * HOUR;
    if (trouble === 3) await deploy({ timeZone: ZONES[pick(ZONES.length)] });
    if (trouble === 4 && seed % 2 === 1) await deploy({ retentionDays: [3, 4, 30][pick(3)] });
    if (trouble === 5) await run({ day: 'today' });

    // A run is killed at some call, after which none of its calls gets through.
    let callsLeft = trouble === 6 || trouble === 7 ? pick(40) : Infinity;
    aws.proxy.decide = () => (callsLeft-- > 0 ? undefined : 'deny');
    await run().catch((error) => expect(callsLeft, error.stack).toBeLessThan(0));
    aws.proxy.decide = () => undefined;

    const calls = new Map((await storedReports()).map((report) => [report.day, report.calls]));
    for (const [day, before] of most) expect(calls.get(day)).toBeGreaterThanOrEqual(before);
    most = calls;
  }
  vi.setSystemTime(Date.now() + 51 * HOUR);
  await run();

  const reports = await storedReports();
  expectToAddUp(reports, records);
  if (seed % 2 === 0) expect(reports.filter(({ complete }) => !complete)).toEqual([]);
});

it('adds a record that comes weeks late, and says so of one that comes after its day has expired', async () => {
  const { records, deploy, log, run } = stack();
  await deploy({});
  await log(START);
  for (const [days, expected] of [
    [20, { calls: 2, complete: true }],
    [35, { calls: 2, complete: false }],
  ]) {
    vi.setSystemTime(START + days * 24 * HOUR);
    await run();
    await log(START + days);
    // The next day is read again too, since the record may be the first call of one of its retries.
    expect((await run()).reports).toMatchObject([{ day: '2026-12-02' }, { day: '2026-12-01', ...expected }]);
    expect((await run()).reports).toEqual([]);
  }
  expectToAddUp(await storedReports(), records);
});

it('does not take an expired day for an empty one when the retention is raised', async () => {
  const { deploy, log, run } = stack();
  await deploy({ retentionDays: 3 });
  await log(START);
  vi.setSystemTime(START + 24 * HOUR);
  await run();
  await log(Date.now());

  vi.setSystemTime(START + 6 * 24 * HOUR);
  await deploy({ retentionDays: 30 });
  await run();
  await run({ day: '2026-12-01' });
  expect((await storedReports()).slice(0, 2)).toMatchObject([
    { day: '2026-12-01', calls: 1, complete: true },
    { day: '2026-12-02', calls: 0, complete: false },
  ]);
});

it('remembers a retention that was lowered and raised again between two reports', async () => {
  const { deploy, log, run } = stack();
  await deploy({});
  await run();
  await deploy({ retentionDays: 3 });
  await run();
  await log(Date.now());

  vi.setSystemTime(START + 5 * 24 * HOUR);
  await deploy({ retentionDays: 30 });
  await run();
  expect(await storedReports()).toContainEqual(expect.objectContaining({ day: '2026-12-01', complete: false }));
});

it('says so of a late record that has expired, though the rest of its day has not', async () => {
  const { deploy, log, run } = stack();
  await deploy({ retentionDays: 3 });
  vi.setSystemTime(START + 20 * HOUR);
  await log(Date.now());
  vi.setSystemTime(START + 50 * HOUR);
  await run();
  vi.setSystemTime(START + 82 * HOUR);
  await log(START + 8 * HOUR);
  await run();
  await run({ day: '2026-12-01' });
  expect((await storedReports())[0]).toMatchObject({ calls: 1, missing: [expect.stringContaining('so late')] });
});

it('takes a round out of its day when the first call, from before midnight, comes late', async () => {
  const { deploy, log, run } = stack();
  await deploy({});
  const midnight = Date.parse('2026-12-02');
  for (const [days, time] of [
    [3, midnight + 100],
    [5, midnight - 100],
  ]) {
    vi.setSystemTime(START + days * 24 * HOUR);
    await log(time, 100);
    await run();
  }
  expect((await storedReports()).slice(0, 2)).toMatchObject([{ take: 15 }, { take: 0, retries: 1 }]);
});
