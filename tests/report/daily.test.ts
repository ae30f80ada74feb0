// The function `report`, on the table and the bucket.
import { beforeEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { toItem } from '../../lib/aws/record-item.ts';
import { withVictim } from '../audit/records.ts';
import version1 from '../fixtures/log-version-1.json' with { type: 'json' };
import released from '../fixtures/report-released.json' with { type: 'json' };
import { useAws } from '../support/aws.ts';
import { sampleEvent } from '../support/events.ts';
import { range } from '../support/literal.ts';
import { seededPick } from '../support/random.ts';
import { callsOf, duel, reportOf, straight } from './records.ts';

const aws = useAws();
const SCHEDULE = sampleEvent('sweep');

beforeEach(() => {
  vi.useFakeTimers({ toFake: ['Date'], now: Date.parse('2026-12-25T00:10Z'), shouldAdvanceTime: true });
  vi.stubEnv('LOG_RETENTION_DAYS', '5');
  onTestFinished(() => void vi.useRealTimers());
});

const putItems = (items) =>
  Promise.all(items.map((Item) => aws.dynamodb.putItem({ TableName: aws.nameOf('QueryTable'), Item })));
const log = (...records) => putItems(records.map((record) => toItem(record, 5)));
const run = async (event = SCHEDULE, context) => (await aws.warm('report'))(event, context);
const daysOf = ({ reports }) => reports.map(({ day, calls }) => `${day.slice(-2)}: ${calls}`);
const stored = async (day = '2026-12-24') => JSON.parse(await aws.bytes(`reports/${day}.json`));
const counted = (metric) => aws.printed.reduce((count, line) => count + (line[metric] ?? 0), 0);
const at = (time) => vi.setSystemTime(Date.parse(time));

it("writes yesterday once, with the command's figures, and no alarm for retries and refusals", async () => {
  const round = () => duel('2026-12-24T12:00Z', 'a', 'b', 100, { ref: 'r1' });
  const records = [round(), round(), duel('2026-12-24T00:00Z', 'a', 'b', -1), straight('2026-12-25T00:00Z')];
  await log(...records);
  expect([daysOf(await run()), daysOf(await run())]).toEqual([['24: 3'], []]);
  expect(await aws.keys()).toEqual(['reports/2026-12-24.html', 'reports/2026-12-24.json']);
  expect(await stored()).toEqual({
    ...(await reportOf(records, { day: '2026-12-24' })),
    final: false,
    run: expect.any(Object),
  });
  expect([counted('AuditFindings'), counted('ReportsIncomplete')]).toEqual([0, 0]);
});

it('takes its days from the time zone', async () => {
  vi.stubEnv('REPORT_TIME_ZONE', 'America/New_York');
  await log(straight('2026-12-24T04:59Z'), straight('2026-12-24T05:00Z'));
  expect(daysOf(await (await aws.load('report'))(SCHEDULE))).toEqual(['23: 1']);
});

it('writes a day again once it has ended and once late records are in, and raises each alarm once', async () => {
  at('2026-12-24T20:00Z');
  await log(duel('2026-12-24T12:00Z', 'a', 'b', 1, { ref: 'r1' }));
  await run({ day: 'today' });
  expect(await stored()).toMatchObject({ finished: false, calls: 1 });

  const redealt = duel('2026-12-24T12:04Z', 'a', 'b', 1, { ref: 'r1' });
  await log({ ...redealt, request: { ...redealt.request, banker: '2s 9h Jd Qc Kd' } });
  at('2026-12-25T00:10Z');
  expect([daysOf(await run()), counted('AuditFindings')]).toEqual([['24: 2'], 1]);

  await log(straight('2026-12-24T23:00Z'));
  at('2026-12-26T01:10Z');
  expect([daysOf(await run()), daysOf(await run()), counted('AuditFindings')]).toEqual([['25: 0', '24: 3'], [], 1]);
});

it('raises the alarm for a day whose only finding is a victim', async () => {
  await log(...callsOf(withVictim(90, seededPick(1)), '2026-12-24T12:00Z'));
  await run();
  expect(await stored()).toMatchObject({
    victims: [{ player: 'victim' }],
    suspects: [],
    unfairGroups: [],
    conflicts: 0,
  });
  expect(counted('AuditFindings')).toBe(1);
});

it('waits 25 hours after the end of a day for its late records', async () => {
  await run();
  await log(straight('2026-12-24T23:00Z'));
  at('2026-12-26T00:50Z');
  await run();
  expect(await stored()).toMatchObject({ calls: 0, final: false });

  at('2026-12-26T01:00Z');
  await run();
  expect(await stored()).toMatchObject({ calls: 1, final: true });
});

it('counts a round that was retried across midnight on the first day', async () => {
  await log(duel('2026-12-23T23:59:59.900Z', 'a', 'b', 100), duel('2026-12-24T00:00:00.100Z', 'a', 'b', 100));
  await run();
  expect([await stored('2026-12-23'), await stored()]).toMatchObject([
    { calls: 1, rounds: 1, take: 15 },
    { calls: 1, rounds: 0, retries: 1, take: 0 },
  ]);
});

it('finds the first call of a retry anywhere in the day before', async () => {
  await log(
    duel('2026-12-23T23:55:00.000Z', 'a', 'b', 100, { ref: 'near' }),
    duel('2026-12-24T00:00:00.000Z', 'a', 'b', 100, { ref: 'near' }),
    duel('2026-12-23T00:00:00.000Z', 'a', 'b', 200, { ref: 'far' }),
    duel('2026-12-24T23:00:00.000Z', 'a', 'b', 200, { ref: 'far' }),
  );
  await run();
  expect([await stored('2026-12-23'), await stored()]).toMatchObject([
    { rounds: 2, retries: 0, take: 15 + 30 },
    { rounds: 0, retries: 2, take: 0 },
  ]);
});

it('asks the table only for late marks when no day is due', async () => {
  await run();
  aws.proxy.calls.length = 0;
  at('2026-12-25T01:10Z');
  await run();
  expect(aws.proxy.calls.filter(({ service }) => service === 'dynamodb')).toHaveLength(1);
});

describe('a report of release 0.4', () => {
  beforeEach(() => aws.put('reports/2026-12-23.json', JSON.stringify(released)));

  it('stays as it is, and the next starts where it ends, in another time zone', async () => {
    await log(straight('2026-12-23T15:59Z'), straight('2026-12-23T16:00Z'), straight('2026-12-24T23:00Z'));
    expect(daysOf(await run())).toEqual(['24: 2']);
    expect([await stored('2026-12-23'), await stored()]).toMatchObject([
      released,
      { from: '2026-12-23T16:00:00.000Z' },
    ]);
    expect(String(await aws.bytes('reports/2026-12-24.html'))).toContain('covers 2026-12-23 16:00 to 2026-12-25 00:00');
  });

  it('keeps every field when its records have expired and its day is asked for', async () => {
    await run({ day: '2026-12-23' });
    expect(await stored('2026-12-23')).toMatchObject(released);
    expect(String(await aws.bytes('reports/2026-12-23.html'))).not.toMatch(/undefined|NaN/);
  });
});

describe('after an outage', () => {
  it.each([
    ['the table', ({ service }) => service === 'dynamodb'],
    ['the JSON', ({ operation, input }) => operation === 'PutObject' && input.Key.endsWith('.json')],
  ])('of %s, it has failed, and then writes every day that it missed', async (_, fails) => {
    await log(straight('2026-12-22T12:00Z'), straight('2026-12-24T12:00Z'));
    aws.proxy.decide = (call) => (fails(call) ? 'deny' : undefined);
    await expect(run()).rejects.toThrow();
    expect((await aws.keys()).filter((key) => key.endsWith('.json'))).toEqual([]);

    aws.proxy.decide = () => undefined;
    const days = [...daysOf(await run()), ...daysOf(await run())];
    expect(days.sort()).toEqual(['22: 1', '23: 0', '24: 1']);
  });
});

describe('a report that is not complete', () => {
  it('has what was read before the time ran out, raises an alarm, and is tried again', async () => {
    await log(...range(1, 60).map((minute) => straight(Date.parse('2026-12-24T12:00Z') + 60_000 * minute)));
    // Only one shard fails to answer.
    aws.proxy.decide = ({ input }) => (input.ExpressionAttributeValues?.[':shard'].S === '3' ? 'hang' : undefined);
    await run(SCHEDULE, { getRemainingTimeInMillis: () => 20_300 });
    expect(await stored()).toMatchObject({ complete: false, missing: [expect.stringContaining('time ran out')] });
    expect(counted('ReportsIncomplete')).toBe(1);

    aws.proxy.decide = () => undefined;
    expect([daysOf(await run()), daysOf(await run())]).toEqual([['24: 60'], []]);
  });

  it('is tried less and less often, with one alarm, while a record stays damaged', async () => {
    await putItems([{ ...toItem(straight('2026-12-24T12:00Z'), 5), request: { S: '{' } }]);
    const hours = [];
    for (const hour of range(0, 13)) {
      at(`2026-12-25T${String(hour).padStart(2, '0')}:10Z`);
      if ((await run()).reports.length > 0) hours.push(hour);
    }
    expect([hours, counted('ReportsIncomplete')]).toEqual([[0, 1, 2, 5, 12], 1]);
  });

  it('names an item that cannot be read, and has those of the first release', async () => {
    const broken = straight('2026-12-24T12:00Z');
    await putItems([...version1.items, { ...toItem(broken, 5), request: { S: '{' } }]);
    await run();
    expect(await stored()).toMatchObject({
      calls: version1.items.length,
      complete: false,
      missing: [expect.stringContaining(broken.id)],
    });
  });

  it('does not replace one that was written before its records expired', async () => {
    await log(straight('2026-12-24T12:00Z'));
    await run();
    at('2026-12-30T12:00Z');
    await run({ day: '2026-12-24' });
    await run({ day: '2026-12-25' });
    expect([await stored(), await stored('2026-12-25')]).toMatchObject([
      { calls: 1, complete: true },
      { missing: [expect.stringContaining('expired')] },
    ]);
  });
});

it.each([
  [{ day: '24/12/2026' }, '2026-12-24'],
  [{ date: '2026-12-24' }, 'day'],
  [{ day: '2025-12-24' }, 'keeps records for 5 days'],
  [{ day: '2026-12-26' }, 'has not begun'],
])('refuses the call %j', async (event, words) => {
  expect([(await run(event)).error.detail, await aws.keys()]).toEqual([expect.stringContaining(words), []]);
});
