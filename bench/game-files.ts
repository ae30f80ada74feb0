// Files of suited cards, dealt from a real deck.
import { idPrefixAt, makeRecord } from '../lib/log/record.ts';
import { SPECIAL_TYPES } from '../lib/niuniu/types.ts';
import { showdown } from '../lib/queries/showdown.ts';
import { writeOnce } from './files.ts';
import { seededDealer, seededRandom } from './random.ts';

const SEATS = 5;

export function handsCsv(rows: number, size: number): string {
  const deal = seededDealer();
  return writeOnce(`hands of ${size}`, rows, 'id,cards\n', (index) => `r${index},${deal(size).join(' ')}\n`);
}

interface Seat {
  readonly cards: string;
  readonly stake: number;
}

function dealSeats(deal: (count: number) => string[], round: number): [Seat, ...Seat[]] {
  const cards = deal(5 * SEATS);
  const seats = Array.from({ length: SEATS }, (_, seat) => ({
    cards: cards.slice(5 * seat, 5 * seat + 5).join(' '),
    stake: 1 + ((round + seat) % 5),
  }));
  return seats as [Seat, ...Seat[]];
}

export function roundsJsonl(rounds: number, query: 'showdown' | 'pot'): string {
  const deal = seededDealer();
  return writeOnce(query, rounds, '', (round) => {
    const seats = dealSeats(deal, round);
    const [{ cards: banker }, ...players] = seats;
    return `${JSON.stringify(query === 'pot' ? { players: seats } : { banker, players })}\n`;
  });
}

/** One row per seat, all paid rightly under `common`. The players take their turns in order, and bid at random. */
export function playedCsv(rows: number, people: number = 1000): string {
  const [deal, random] = [seededDealer(), seededRandom()];
  return writeOnce(`played by ${people}`, rows / SEATS, 'round,player,cards,banker,bid,stake,paid\n', (round) => {
    const [{ cards: banker }, ...players] = dealSeats(deal, round);
    const bid = 1 + random(4);
    const paid = showdown({ banker, players, bid, rules: 'common' });
    const start = (seat: number): string =>
      `${round},player-${String((round * SEATS + seat) % people).padStart(8, '0')}`;
    const playerRows = players.map(
      ({ cards, stake }, at) => `${start(at + 1)},${cards},no,${random(bid + 1)},${stake},${paid.players[at]!.net}\n`,
    );
    return `${start(0)},${banker},yes,${bid},,${paid.banker.net}\n${playerRows.join('')}`;
  });
}

/** Every rule set deals its own mix of types, so none can borrow the table of another. */
export function ruleSetsJsonl(rounds: number, ruleSets: number): string {
  const deal = seededDealer();
  return writeOnce(`${ruleSets} rule sets`, rounds, '', (round) => {
    const [{ cards: banker }, ...players] = dealSeats(deal, round);
    const rules = { base: 'classic', specials: SPECIAL_TYPES.filter((_, bit) => ((round % ruleSets) >> bit) & 1) };
    return `${JSON.stringify({ round, rules, banker, players: players.map((seat, id) => ({ ...seat, id })) })}\n`;
  });
}

/** An export of one day's log, in which every call is a round with a `ref`, among 1,000 players. */
export function logJsonl(records: number): string {
  const [deal, start] = [seededDealer(), Date.parse('2026-12-24')];
  return writeOnce('log', records, '', (round) => {
    const seats = dealSeats(deal, round).map((seat, at) => ({ ...seat, id: `player-${(round * SEATS + at) % 1000}` }));
    const [{ id, cards }, ...players] = seats as [(typeof seats)[0], ...typeof seats];
    const request = { rules: 'casino', banker: { id, cards }, players } as const;
    const time = start + Math.floor((round * 86_400_000) / records);
    const question = {
      id: `${idPrefixAt(time)}-7000-8000-${round.toString(16).padStart(12, '0')}`,
      query: 'showdown',
      caller: 'east',
      ref: `r-${round}`,
      request,
    };
    return `${JSON.stringify(makeRecord({ ...question, source: 'api' }, { answer: showdown(request) }, 1 + (round % 97) / 50))}\n`;
  });
}
