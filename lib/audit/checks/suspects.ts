// Tests each player's hands for luck, for bad luck and for foresight.
import { quote } from '../../cards/input-error.ts';
import { keptName, type AuditedRound, type CheckedSeat } from '../round.ts';
import { Bets, Trends, type Gap } from './evidence.ts';
import { fairDealOf, swingAgainst } from './fair-deal.ts';
import { hashOfText, HashTable, hashWith } from './hashes.ts';

export interface Victim {
  player: string;
  hands: number;
  /** A fair player's hands look like this with at most this chance. */
  p: number;
}

export interface Suspect extends Victim {
  test: 'luck' | 'foresight';
}

export interface PlayerFindings {
  readonly players: number;
  readonly suspects: Suspect[];
  readonly victims: Victim[];
  readonly gaps: readonly Gap[];
  readonly warnings: readonly string[];
}

export const MOST_PLAYERS = 100_000;
/** The summary goes into the log, so it must stay small. */
const MOST_LISTED = 100;
/** With this much evidence of bad hands, the deal is too doubtful for a test of foresight. */
const DOUBTFUL_DEAL = 100;
/** An id that banks in so many rounds, and never plays, may be a role and not a person. */
const BANKS_OF_A_ROLE = 20;

const GAPS = {
  noPlayers: {
    reason: 'No player was tested, because no seat has an id.',
    advice: 'Add a "player" column, or an "id" on each seat.',
  },
  unnamed: {
    reason:
      "The banker's luck, and bad luck, were not tested in rounds where a player is not named. A banker who bid on four cards has better hands even in fair play, and the others have worse.",
    advice: 'Name every player, or use --blind-banker.',
    isDoubt: true,
  },
  unordered: {
    reason:
      'Foresight was not tested, because the cards may not be in the order of the deal. If they are, use --dealt-order.',
  },
  noChoices: {
    reason: 'Foresight was not tested, because it needs a "player", and a "bid" or a "stake", for each seat.',
    isDoubt: true,
  },
  tooMany: {
    reason: 'Only the first 100,000 players were tested.',
    advice: 'To test the others, split the file.',
    isDoubt: true,
  },
} satisfies Record<string, Gap>;

export class Suspects {
  private readonly numbers = new HashTable();
  private readonly names: string[] = [];
  private readonly luck = new Bets(MOST_PLAYERS);
  private readonly badLuck = new Bets(MOST_PLAYERS);
  /** Boldness is in doublings: from a bid of 1, and from a stake of one unit. */
  private readonly byBids = new Trends(MOST_PLAYERS, 1);
  private readonly byStakes = new Trends(MOST_PLAYERS, 14);
  /** Of banks that were bid for. */
  private readonly banks = new Uint32Array(MOST_PLAYERS);
  private readonly lastRounds = new Uint32Array(MOST_PLAYERS);
  private rounds = 0;
  /** Ids that had two seats in one round. */
  private readonly shared = new Set<string>();
  private readonly gaps = new Set<Gap>();

  constructor(private readonly dealtOrder: boolean) {}

  /** `seats` are those of the round that have not been counted before. */
  add(round: AuditedRound, seats: readonly CheckedSeat[] = round.seats): void {
    const { game, hands, isBidFor } = round;
    const deal = fairDealOf(game);
    const hasBids = seats.some(({ bid }) => bid !== undefined);
    const swings = this.dealtOrder && (hasBids || round.hasStakes) ? deal.swingsOf(hands, game) : undefined;
    const bankersSwing = swings?.[hands.findIndex(({ isBanker }) => isBanker)];
    // The winner of the bidding has better hands than the deck gives, which only that player's other hands balance.
    const isUnbalanced = isBidFor && round.seats.some(({ player }) => player === undefined);
    this.rounds++;
    for (const { player: name, hand, bid = 0, stake } of seats) {
      const player = name === undefined ? undefined : this.numberOf(name);
      if (player === undefined) continue;
      if (this.lastRounds[player] === this.rounds) this.shared.add(this.names[player]!);
      this.lastRounds[player] = this.rounds;
      if (!hand) continue;

      if (isBidFor && hand.isBanker) this.banks[player]!++;
      if (!isUnbalanced || !hand.isBanker) this.luck.add(player, deal.luckOf(hand.level));
      if (isUnbalanced) this.gaps.add(GAPS.unnamed);
      else this.badLuck.add(player, deal.badLuckOf(hand.level));

      const swing = swings?.[hands.indexOf(hand)];
      if (swing && hasBids) this.byBids.add(player, Math.log2(1 + bid) - 1, swing);
      if (swing && round.hasStakes && !hand.isBanker)
        this.byStakes.add(player, Math.log2(stake), bankersSwing ? swingAgainst(swing, bankersSwing) : swing);
    }
  }

  /** A fair file lists anyone with a chance of at most `falseAlarms`. `missing` rounds were left out for their cards. */
  report(falseAlarms: number, missing: number = 0): PlayerFindings {
    const { luck, badLuck } = this;
    const players = this.names.length - this.shared.size;
    const isUsed = ({ hands }: Bets | Trends): boolean => hands.some((count) => count > 0);
    const trends = [this.byBids, this.byStakes].filter(isUsed);
    const enough = (players * ([luck, badLuck].filter(isUsed).length + trends.length)) / falseAlarms;
    const role = this.findRole();

    const [suspects, victims]: [Suspect[], Victim[]] = [[], []];
    for (const [number, player] of this.names.entries()) {
      if (this.shared.has(player)) continue;
      const [lucky, unlucky] = [luck.wealthOf(number, missing), badLuck.wealthOf(number, missing)];
      if (lucky > enough) suspects.push({ player, test: 'luck', hands: luck.hands[number]!, p: 1 / lucky });
      if (unlucky > enough && (role === undefined || this.banks[number]! > 0))
        victims.push({ player, hands: badLuck.hands[number]!, p: 1 / unlucky });
      if (missing > 0 || unlucky > DOUBTFUL_DEAL) continue;
      const [foresight] = trends
        .map((trend) => ({ hands: trend.hands[number]!, p: 1 / trend.wealthOf(number) }))
        .sort((a, b) => a.p - b.p);
      if (foresight && foresight.p < 1 / enough) suspects.push({ player, test: 'foresight', ...foresight });
    }

    const lists = { suspects, victims };
    const warnings = [
      this.doMostForesee(suspects) &&
        'Most of the regular players seem to have foresight. Check that the cards are in the order of the deal, and were not sorted.',
      ...Object.entries(lists).map(
        ([name, { length }]) =>
          length > MOST_LISTED && `There are ${length} ${name}, and only the first ${MOST_LISTED} are listed.`,
      ),
    ];
    const surest = <Listed extends Victim>(list: Listed[]): Listed[] =>
      list.sort((a, b) => a.p - b.p).slice(0, MOST_LISTED);
    return {
      players,
      suspects: surest(suspects),
      victims: surest(victims),
      gaps: this.gapsOf(trends.length > 0, role),
      warnings: warnings.filter((warning) => warning !== false),
    };
  }

  private gapsOf(hasChoices: boolean, role: string | undefined): Gap[] {
    const [shared] = this.shared;
    const others = this.shared.size > 1 ? `, like ${this.shared.size - 1} more,` : '';
    const gaps = [
      ...this.gaps,
      this.names.length === 0 && GAPS.noPlayers,
      this.dealtOrder ? !hasChoices && GAPS.noChoices : this.names.length > 0 && GAPS.unordered,
      shared !== undefined && {
        reason: `The player ${quote(shared)}${others} has two seats in one round, and was not tested.`,
        advice: 'Each "player" should be one person.',
        isDoubt: true,
      },
      role !== undefined && {
        reason: `The player ${quote(role)} is always the banker, so those who never bank were not tested for bad luck. If that id stands for whoever won the bidding, its luck means nothing.`,
        advice: 'Give each banker their own id, or use --blind-banker if nobody bids.',
        isDoubt: true,
      },
    ];
    return gaps.filter((gap) => gap !== false);
  }

  private findRole(): string | undefined {
    for (const [number, player] of this.names.entries()) {
      const banks = this.banks[number]!;
      if (banks >= BANKS_OF_A_ROLE && banks === this.luck.hands[number] && banks === this.badLuck.hands[number])
        return player;
    }
    return undefined;
  }

  private doMostForesee(suspects: readonly Suspect[]): boolean {
    const hands = suspects.filter(({ test }) => test === 'foresight').map((suspect) => suspect.hands);
    const fewest = hands.reduce((a, b) => Math.min(a, b), Infinity);
    return hands.length > 2 && hands.length > this.luck.hands.filter((count) => count >= fewest / 2).length / 2;
  }

  private numberOf(name: string): number | undefined {
    const hash = hashWith((seed) => hashOfText(name, seed));
    const known = this.numbers.get(hash);
    if (known !== undefined) return known;
    if (this.names.length < MOST_PLAYERS) {
      this.numbers.set(hash, this.names.length);
      return this.names.push(keptName(name)) - 1;
    }
    this.gaps.add(GAPS.tooMany);
    return undefined;
  }
}
