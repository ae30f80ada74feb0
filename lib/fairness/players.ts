// Tests each player for luck, bad luck and foresight (bidding or staking as if the fifth card were known).
// With a Bonferroni correction, 100 players, 2 tests and a false-alarm rate of 0.0008 need an e-value above 250,000.
import { HashTable } from '../rounds/collections.ts';
import { hashOfName } from '../rounds/hashes.ts';
import { keptName, type CheckedRound, type CheckedSeat } from '../rounds/round.ts';
import { FEWEST_ROUNDS_OF_A_FIXED_BANKER, type BankerIds } from './bankers.ts';
import { CardOrder } from './card-order.ts';
import { Bets, Trends, type Gap } from './evidence.ts';
import { fairDealOf, swingAgainst } from './fair-deal.ts';

export interface Victim {
  player: string;
  hands: number;
  /** The p-value: a fair deal gives evidence this strong with at most this chance. */
  p: number;
}

export interface Suspect extends Victim {
  test: 'luck' | 'foresight';
}

export interface PlayerFindings {
  readonly players: number;
  readonly suspects: Suspect[];
  readonly victims: Victim[];
  readonly isForesightTested: boolean;
  readonly gaps: readonly Gap[];
}

export const MOST_PLAYERS = 100_000;
/** The lists of suspects and victims are cut to this length, since the summary must fit in a log record. */
const MOST_LISTED = 100;
/** A player whose e-value for bad luck exceeds this is not tested for foresight, which assumes a fair deal. */
const DOUBTFUL_DEAL = 100;

export class Players {
  readonly order = new CardOrder();
  private readonly numbers = new HashTable();
  private readonly names: string[] = [];
  private readonly luck = new Bets();
  private readonly badLuck = new Bets();
  /** Boldness is log2(1 + bid) - 1 or log2(stake), so it is 0 for a bid of 1 or a stake of one unit. */
  private readonly byBids = new Trends(1);
  private readonly byStakes = new Trends(14);
  /** For each player, the number of rounds as a banker who may have won the bank by bidding. */
  private readonly banks: number[] = [];
  private readonly lastRounds: number[] = [];
  private rounds = 0;
  private hasBidding = false;
  /** For each player, the number of hands left out because their id had two seats in the round. */
  private readonly shared = new Map<number, number>();
  /** For each player, a bit mask of the sources of their rounds. */
  private readonly sources: number[] = [];
  private hasUnnamed = false;
  private hasTooMany = false;

  constructor(private readonly dealtOrder: boolean) {}

  /** `seats` are those of the round that have not been counted before. `source` is a bit that stands for its caller. */
  add(round: CheckedRound, seats: readonly CheckedSeat[], source: number): void {
    const { game, hands, isBidFor } = round;
    const deal = fairDealOf(game);
    const hasBids = seats.some(({ bid }) => bid !== undefined);
    const swings = this.dealtOrder && (hasBids || round.hasStakes) ? deal.swingsOf(hands, game) : undefined;
    if (this.dealtOrder) this.order.add(hands);
    const bankersSwing = swings?.[hands.findIndex(({ isBanker }) => isBanker)];
    // Bidding gives bankers better hands and the others worse. That evens out only if every seat has an id.
    const isUnbalanced = isBidFor && round.seats.some(({ player }) => player === undefined);
    const players = this.numbersOf(seats);
    for (let at = 0; at < seats.length; at++) {
      const { hand, bid = 0, stake } = seats[at]!;
      const player = players[at];
      if (player === undefined || !hand) continue;
      this.sources[player]! |= source;
      this.hasBidding ||= isBidFor && bid > 1;

      if (isBidFor && hand.isBanker) this.banks[player]!++;
      if (!isUnbalanced || !hand.isBanker) this.luck.add(player, deal.luckOf(hand.level));
      if (isUnbalanced) this.hasUnnamed = true;
      else this.badLuck.add(player, deal.badLuckOf(hand.level));

      const swing = swings?.[hands.indexOf(hand)];
      if (swing && hasBids) this.byBids.add(player, Math.log2(1 + bid) - 1, swing);
      if (swing && round.hasStakes && !hand.isBanker)
        this.byStakes.add(player, Math.log2(stake), bankersSwing ? swingAgainst(swing, bankersSwing) : swing);
    }
  }

  /** `falseAlarms` is the family-wise error rate. `missingFrom` counts the refused rounds of a mask of sources. */
  report(falseAlarms: number, missingFrom: (sources: number) => number, bankers: BankerIds): PlayerFindings {
    const { luck, badLuck, names } = this;
    const players = names.length - [...this.shared.keys()].filter((player) => luck.hands[player] === 0).length;
    const isUsed = ({ hands }: Bets | Trends): boolean => hands.some((count) => count > 0);
    const trends = [this.byBids, this.byStakes].filter(isUsed);
    const enough = (players * ([luck, badLuck].filter(isUsed).length + trends.length)) / falseAlarms;
    // An id that only banks may stand for whoever won the bidding. It would then look lucky, and the rest unlucky.
    const mayBeRole = (name: string, number: number): boolean =>
      this.isAlwaysBanker(number) && !bankers.fixed.has(name);
    const role = names.filter(mayBeRole).sort()[0];

    const lucky: Suspect[] = [];
    const foreseeing: Suspect[] = [];
    const victims: Victim[] = [];
    for (const [number, player] of names.entries()) {
      const missing = missingFrom(this.sources[number]!) + (this.shared.get(number) ?? 0);
      const ofLuck = luck.wealthOf(number, missing);
      const ofBadLuck = badLuck.wealthOf(number, missing);
      const isRole = bankers.placeholders.has(player) || (this.hasBidding && mayBeRole(player, number));
      if (ofLuck > enough && !isRole) lucky.push({ player, test: 'luck', hands: luck.hands[number]!, p: pOf(ofLuck) });
      if (ofBadLuck > enough && (role === undefined || this.banks[number]! > 0))
        victims.push({ player, hands: badLuck.hands[number]!, p: pOf(ofBadLuck) });
      if (ofBadLuck > DOUBTFUL_DEAL) continue;
      const wealths = trends.map((trend) => trend.wealthOf(number, missing));
      const most = Math.max(0, ...wealths);
      if (most > enough)
        foreseeing.push({
          player,
          test: 'foresight',
          hands: trends[wealths.indexOf(most)]!.hands[number]!,
          p: pOf(most),
        });
    }

    const isArranged = this.order.isArranged() || this.areMost(foreseeing);
    const suspects = isArranged ? lucky : [...lucky, ...foreseeing];
    const sharing = [...this.shared.keys()].map((player) => names[player]!).sort();
    const listed = Math.max(suspects.length, victims.length);
    const gaps: (Gap | false)[] = [
      this.hasUnnamed && { code: 'unnamed-players' },
      this.hasTooMany && { code: 'too-many-players', count: MOST_PLAYERS },
      listed > MOST_LISTED && { code: 'too-many-listed', count: MOST_LISTED },
      names.length === 0 && { code: 'no-players' },
      isArranged && { code: 'arranged-cards' },
      this.dealtOrder ? trends.length === 0 && { code: 'no-choices' } : names.length > 0 && { code: 'order-unknown' },
      sharing.length > 0 && { code: 'shared-id', player: sharing[0], count: sharing.length },
      role !== undefined && { code: 'placeholder', player: role },
    ];
    return {
      players,
      suspects: surest(suspects),
      victims: surest(victims),
      isForesightTested: trends.length > 0 && !isArranged,
      gaps: gaps.filter((gap) => gap !== false),
    };
  }

  private isAlwaysBanker(player: number): boolean {
    const banks = this.banks[player]!;
    const isAlways = banks === this.luck.hands[player] && banks === this.badLuck.hands[player];
    return isAlways && banks >= FEWEST_ROUNDS_OF_A_FIXED_BANKER;
  }

  /** Gives each seat's player index, or undefined if its id is missing, is in two seats, or is past MOST_PLAYERS. */
  private numbersOf(seats: readonly CheckedSeat[]): (number | undefined)[] {
    const players = seats.map(({ player }) => (player === undefined ? undefined : this.numberOf(player)));
    let twice: Set<number | undefined> | undefined;
    this.rounds++;
    for (const player of players) {
      if (player === undefined) continue;
      if (this.lastRounds[player] === this.rounds) (twice ??= new Set()).add(player);
      this.lastRounds[player] = this.rounds;
    }
    if (!twice) return players;
    for (const player of players) if (twice.has(player)) this.shared.set(player!, 1 + (this.shared.get(player!) ?? 0));
    return players.map((player) => (twice.has(player) ? undefined : player));
  }

  /** Says whether most regular players are suspects, which suggests that the cards are not in dealt order. */
  private areMost(suspects: readonly Suspect[]): boolean {
    const hands = suspects.map((suspect) => suspect.hands);
    const fewest = hands.reduce((a, b) => Math.min(a, b), Infinity);
    return hands.length > 2 && hands.length > this.luck.hands.filter((count) => count >= fewest / 2).length / 2;
  }

  private numberOf(name: string): number | undefined {
    const hash = hashOfName(name);
    const known = this.numbers.get(hash);
    if (known !== undefined) return known;
    if (this.names.length < MOST_PLAYERS) {
      this.numbers.set(hash, this.names.length);
      for (const test of [this.luck, this.badLuck, this.byBids, this.byStakes]) test.addPlayer();
      for (const counts of [this.banks, this.lastRounds, this.sources]) counts.push(0);
      return this.names.push(keptName(name)) - 1;
    }
    this.hasTooMany = true;
    return undefined;
  }
}

/** Rounds the p-value, since a product's last digits depend on the order of the input, and a report must not. */
function pOf(wealth: number): number {
  return Number((1 / wealth).toPrecision(4));
}

function surest<Listed extends Victim>(list: Listed[]): Listed[] {
  return list.sort((a, b) => a.p - b.p || (a.player < b.player ? -1 : 1)).slice(0, MOST_LISTED);
}
