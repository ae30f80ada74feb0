// Which records are the same round, held to a literal version of the rule that compares every two records.
import { expect, it } from 'vitest';
import { Tape } from '../../lib/rounds/collections.ts';
import { BANK, PLAYER } from '../audit/records.ts';
import { batch } from '../support/batch.ts';
import { range } from '../support/literal.ts';
import { sum } from '../support/paying.ts';
import { seededPick } from '../support/random.ts';
import { call, duel, exportOf, reportOf } from './records.ts';

const MIDNIGHT = Date.parse('2026-12-25');
const FIVE_MINUTES = 300_000;
const timeOf = ({ at }) => Date.parse(at);
const playersOf = ({ request }) => [request.banker, ...request.players].flatMap(({ id }) => id ?? []);
const isNear = (a, b) => Math.abs(timeOf(a) - timeOf(b)) <= FIVE_MINUTES;
const hasSameCards = (a, b) => a.request.banker.cards === b.request.banker.cards;

function overlap(a, b) {
  const [ofA, ofB] = [playersOf(a), playersOf(b)];
  return ofA.some((id) => ofB.includes(id)) || ofA.length + ofB.length === 0;
}

function literally(records) {
  const inOrder = records.toSorted((a, b) => timeOf(a) - timeOf(b));
  const before = (record) => inOrder.slice(0, inOrder.indexOf(record));
  const isRetry = (b) =>
    before(b).some(
      (a) =>
        JSON.stringify(a.request) === JSON.stringify(b.request) &&
        a.ref === b.ref &&
        (b.ref !== undefined || (a.caller === b.caller && isNear(a, b))),
    );
  const sameRef = (b) => before(b).filter((a) => b.ref !== undefined && a.ref === b.ref);
  const isRepeat = (b) => sameRef(b).some((a) => hasSameCards(a, b) && (overlap(a, b) || playersOf(b).length === 0));
  const isConflict = (b) =>
    sameRef(b).some((a) => a.caller === b.caller && !hasSameCards(a, b) && isNear(a, b) && overlap(a, b));
  const counted = inOrder.filter((record) => !isRetry(record));
  const totalOf = (some) => ({
    rounds: some.filter((record) => !isRepeat(record)).length,
    take: sum(some.map(({ answer }) => answer.commission)),
  });
  const each = (keyOf) => (key) => totalOf(counted.filter((record) => keyOf(record) === key));
  return {
    ...totalOf(counted),
    calls: records.length,
    retries: records.length - counted.length,
    repeats: counted.filter(isRepeat).length,
    conflicts: new Set(inOrder.filter(isConflict).map(({ caller, ref }) => caller + ref)).size,
    days: ['2026-12-24', '2026-12-25'].map(each(({ at }) => at.slice(0, 10))),
    callers: expect.arrayContaining(
      ['east', 'west'].map((caller) => expect.objectContaining({ caller, ...each((record) => record.caller)(caller) })),
    ),
  };
}

it('counts as the rule says, in any order, with any overlap, and in the audit too', async () => {
  for (const seed of range(1, 40)) {
    const pick = seededPick(seed);
    const one = (...choices) => choices[pick(choices.length)];
    const records = range(0, 29).map((at) => {
      const [banker, player] = one(['a', 'b'], ['a', 'b'], ['b', 'c'], ['x', 'y'], []);
      const request = {
        rules: 'casino',
        banker: { id: banker, cards: one(PLAYER, PLAYER, PLAYER.replace('2s', '3s')) },
        players: [{ id: player, cards: BANK, stake: one(100, 100, 200) }],
      };
      const time = MIDNIGHT + (at - 15) * 60_000 + one(0, 0, 1);
      return call(time, 'showdown', request, { caller: one('east', 'west'), ref: one(undefined, undefined, '1', '2') });
    });
    const report = await reportOf(records);
    expect(report, `seed ${seed}`).toMatchObject(literally(records));

    const mixed = [...records, ...records.slice(pick(30))].map((record) => [pick(1000), record]);
    const shuffled = mixed.sort(([a], [b]) => a - b).map(([, record]) => record);
    expect(await reportOf(shuffled), `seed ${seed}`).toEqual(report);
    const { rounds, retries, conflicts } = report;
    expect((await batch('audit', exportOf(shuffled))).summary).toMatchObject({ rounds, retries, conflicts, rows: 30 });
  }
});

it('leaves out of a period the retry of a call from weeks before it', async () => {
  const records = [MIDNIGHT - 30 * 86_400_000, MIDNIGHT].map((time) => duel(time, 'ann', 'bo', 100, { ref: 'r1' }));
  const report = await reportOf(records, { period: { start: MIDNIGHT, end: Infinity } });
  expect(report).toMatchObject({ calls: 1, rounds: 0, retries: 1, take: 0 });
});

it("adds a repeat's money to the take and to each player's net", async () => {
  const records = [100, 200].map((stake) => duel(MIDNIGHT + stake, 'ann', 'bo', stake, { ref: 'r1' }));
  expect(await reportOf(records)).toMatchObject({
    rounds: 1,
    repeats: 1,
    take: 15 + 30,
    winners: [{ player: 'ann', rounds: 1, net: 285 + 570 }],
    losers: [{ player: 'bo', rounds: 1, net: -300 - 600 }],
  });
});

it("leaves a retry out of a player's statement, which is in the order of time", async () => {
  const records = [
    duel(MIDNIGHT + 9000, 'bo', 'ann', 10),
    duel(MIDNIGHT + 500, 'ann', 'bo', 100, { ref: 'r1', caller: 'west' }),
    duel(MIDNIGHT, 'ann', 'bo', 100, { ref: 'r1' }),
    duel(MIDNIGHT, 'cy', 'bo', 100),
  ];
  const line = ({ at, id }, ref, cards, type, net) => ({ at, id, ref, cards: cards.split(' '), type, net });
  expect((await reportOf(records, { player: 'ann' })).statement).toEqual({
    player: 'ann',
    net: 255,
    rounds: [line(records[2], 'r1', BANK, 'niu-niu', 285), line(records[0], null, PLAYER, 'niu-1', -30)],
  });
});

it('keeps every safe integer on its tape', () => {
  const sizes = range(0, 53).flatMap((bits) => [2 ** bits - 1, Math.min(2 ** bits, Number.MAX_SAFE_INTEGER)]);
  const numbers = range(1, 200).flatMap(() => sizes.flatMap((size) => [size, 0 - size]));
  const tape = new Tape();
  for (const number of numbers) tape.write(number);
  expect(numbers.map(() => tape.read())).toEqual(numbers);
});
