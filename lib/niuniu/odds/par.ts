import { withWarnings, type Warned } from '../../cards/warnings.ts';
import { checkEnough, sum } from '../deck.ts';
import type { Game } from '../game.ts';
import { payoffsOf, type Role } from '../pairing.ts';
import { HAND_SIZE, type HandType } from '../types.ts';
import { countLevels } from './count.ts';
import { Dealer } from './dealer.ts';
import { countPairings, type Pairings } from './pairings.ts';
import { marginOf, Z_95 } from './simulate.ts';

/** At a stake of 1. A `margin` is half of a 95% interval for the least certain figure beside it, and 0 if all are exact. */
export interface ParAnswer extends Warned {
  hands: number;
  /** Highest first. */
  types: { type: HandType; count: number; chance: number; multiplier: number }[];
  /** A `tie` is a push, or under `banker` ties a loss. */
  player: { win: number; tie: number; lose: number; gain: number; variance: number; margin: number };
  /** Against all the opponents together. */
  banker: { gain: number; variance: number; margin: number };
}

/** Each simulation deals this many hands. */
const HANDS_TO_DEAL = 1_000_000;
const PAIRS_TO_DEAL = HANDS_TO_DEAL / 2;

interface Moments {
  readonly gain: number;
  readonly variance: number;
  readonly gainMargin: number;
  readonly varianceMargin: number;
}

/** One trial: its chance, and the gains that are equally likely within it. */
type Case = readonly [chance: number, gains: readonly number[]];

export function computePar(game: Game, opponents: number): ParAnswer {
  checkEnough(game.deck, (1 + opponents) * HAND_SIZE);
  const counts = countLevels(game, [], game.deck);
  const hands = sum(counts);
  const types = game.types.map((type, level) => {
    return { type, count: counts[level]!, chance: counts[level]! / hands, multiplier: game.rules.multipliers[type]! };
  });

  const isExact = game.suitingInPlay === 0;
  const trials = isExact ? Infinity : PAIRS_TO_DEAL;
  const pairings = isExact ? countPairings(game) : dealPairings(game);
  const tie = sum(pairings.tied);
  const win = (1 - tie) / 2;
  const player = momentsOf(casesOf(pairings, game, 'player'), trials);
  const pairing = momentsOf(casesOf(pairings, game, 'banker'), trials);
  // Means add up over the opponents. Variances do not, since all the pairings share the banker's hand.
  const table = opponents === 1 ? pairing : dealTables(game, opponents);

  const answer: ParAnswer = {
    hands,
    types: types.reverse(),
    player: {
      win,
      tie,
      lose: win,
      gain: player.gain,
      variance: player.variance,
      margin: isExact ? 0 : Math.max(marginOf(tie, trials), player.gainMargin, player.varianceMargin),
    },
    banker: {
      gain: opponents * pairing.gain,
      variance: table.variance,
      margin: Math.max(opponents * pairing.gainMargin, table.varianceMargin),
    },
  };
  return withWarnings(answer, game.warnings);
}

/** Either hand of a pair is as likely to be ours. Counting both ways takes most of the luck out of a simulation. */
function casesOf({ decided, tied }: Pairings, game: Game, role: Role): Case[] {
  const { better, equal, worse } = payoffsOf(role, game.rules);
  return game.types.flatMap((type, level): Case[] => {
    const multiplier = game.rules.multipliers[type]!;
    return [
      [decided[level]!, [better * multiplier, worse * multiplier]],
      [tied[level]!, [equal * multiplier]],
    ];
  });
}

function momentsOf(cases: readonly Case[], trials: number): Moments {
  const estimate = (figure: (gain: number) => number): [mean: number, margin: number] => {
    const values = cases.map(([, gains]) => sum(gains.map(figure)) / gains.length);
    const mean = sum(cases.map(([chance], at) => chance * values[at]!));
    const spread = sum(cases.map(([chance], at) => chance * (values[at]! - mean) * (values[at]! - mean)));
    return [mean, Z_95 * Math.sqrt(Math.max(0, spread) / trials)];
  };
  const [gain, gainMargin] = estimate((value) => value);
  const [variance, varianceMargin] = estimate((value) => (value - gain) * (value - gain));
  return { gain, variance, gainMargin, varianceMargin };
}

function dealPairings(game: Game): Pairings {
  const dealer = new Dealer(game, [], game.deck);
  const [decided, tied] = [game.types.map(() => 0), game.types.map(() => 0)];
  for (let trial = 0; trial < PAIRS_TO_DEAL; trial++) {
    const first = dealer.deal(0);
    const { level } = dealer.grade;
    (dealer.deal(1) === first ? tied : decided)[Math.max(level, dealer.grade.level)]!++;
  }
  const toChances = (counts: number[]): number[] => counts.map((count) => count / PAIRS_TO_DEAL);
  return { decided: toChances(decided), tied: toChances(tied) };
}

function dealTables(game: Game, opponents: number): Moments {
  const dealer = new Dealer(game, [], game.deck);
  const rounds = Math.floor(HANDS_TO_DEAL / (1 + opponents));
  const { better, equal, worse } = payoffsOf('banker', game.rules);
  const roundsByGain = new Map<number, number>();
  for (let round = 0; round < rounds; round++) {
    const bank = dealer.deal(0);
    const { multiplier } = dealer.grade;
    let gain = 0;
    for (let seat = 1; seat <= opponents; seat++) {
      const lead = Math.sign(bank - dealer.deal(seat));
      gain += lead < 0 ? worse * dealer.grade.multiplier : (lead > 0 ? better : equal) * multiplier;
    }
    roundsByGain.set(gain, (roundsByGain.get(gain) ?? 0) + 1);
  }
  return momentsOf(
    [...roundsByGain].map(([gain, count]) => [count / rounds, [gain]]),
    rounds,
  );
}
