import { InputError } from '../cards/input-error.ts';
import { checkCount, type Holding } from './deal.ts';
import { scoreHand, type ScoredHand } from './hand.ts';
import { multiplierOf, suitHeight, typesOf, type Rules } from './rules.ts';
import { tieRankOf } from './score.ts';
import { checkGame, requireSuits } from './table-checks.ts';
import { HAND_SIZE, type HandType } from './types.ts';

export const DECIDERS = ['type', 'high-card', 'banker'] as const;
type Decider = (typeof DECIDERS)[number];

export interface ShowdownAnswer {
  banker: { type: HandType; net: number; holdsTable: boolean };
  players: { type: HandType; result: 'win' | 'lose'; decidedBy: Decider; net: number }[];
}

export interface Player extends Holding {
  readonly stake: number;
}

interface Seat {
  readonly holding: Holding;
  readonly hand: ScoredHand;
}

export function settle(banker: Holding, players: readonly Player[], rules: Rules): ShowdownAnswer {
  const everyone = [banker, ...players];
  for (const holding of everyone) checkCount(holding, HAND_SIZE);
  checkGame(everyone, everyone.length * HAND_SIZE, rules);

  const seatOf = (holding: Holding): Seat => ({ holding, hand: scoreHand(holding.cards, rules) });
  const bank = seatOf(banker);
  const results = players.map((player, index) => {
    const seat = seatOf(player);
    const [lead, decidedBy] = compare(seat, bank, rules);
    const payout = BigInt(player.stake) * BigInt(multiplierOf((lead > 0 ? seat : bank).hand.type, rules));
    const net = toAmount(lead > 0 ? payout : -payout, `player ${index + 1}`);
    return { type: seat.hand.type, result: lead > 0 ? 'win' : 'lose', decidedBy, net } as const;
  });

  const net = toAmount(
    results.reduce((sum, player) => sum - BigInt(player.net), 0n),
    'the banker',
  );
  const holdsTable = results.every((player) => player.result === 'lose');
  return { banker: { type: bank.hand.type, net, holdsTable }, players: results };
}

/** How far the player is ahead, and on what. */
function compare(player: Seat, banker: Seat, rules: Rules): [number, Decider] {
  const lead = (measure: (hand: ScoredHand) => number): number => measure(player.hand) - measure(banker.hand);

  const byType = lead(({ type }) => typesOf(rules).indexOf(type));
  if (byType !== 0) return [byType, 'type'];
  if (rules.ties === 'banker') return [0, 'banker'];
  const byRank = lead(({ type, ranks }) => tieRankOf(type, ranks));
  if (byRank !== 0) return [byRank, 'high-card'];

  const top = tieRankOf(player.hand.type, player.hand.ranks);
  requireSuits(
    [banker.holding, player.holding],
    'two hands tie on type and highest card, and only a suit can decide',
    top,
  );
  const bestSuit = ({ cards }: ScoredHand): number =>
    Math.max(...cards.filter((card) => card.rank === top).map((card) => suitHeight(card.suit!, rules)));
  return [lead(bestSuit), 'high-card'];
}

function toAmount(amount: bigint, payee: string): number {
  if (Number.isSafeInteger(Number(amount))) return Number(amount);
  throw new InputError(
    'payout-too-large',
    `The payout of ${payee} is past ${Number.MAX_SAFE_INTEGER}, the largest exact amount. Use a smaller stake.`,
  );
}
