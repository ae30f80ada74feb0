// Tests each player for luck and for foresight.
//
// Both tests are bets. Each hand gives a score that is at least -1, and whose mean is 0 in fair play. We start with 1,
// and stake a fixed share of what we have on every score. No way of betting on a fair game ends with more than 1 on
// average, so it ends with W or more at most once in W times. That holds for any number of hands, and whenever a
// player chooses to stop. So 1 / W is a safe `p`.
import { keptName, type AuditedRound } from '../round.ts';
import { fairDealOf } from './fair-deal.ts';

export interface Suspect {
  player: string;
  test: 'luck' | 'foresight';
  hands: number;
  /** A fair player's hands look like this with at most this chance. */
  p: number;
}

const MOST_PLAYERS = 100_000;
/** The summary goes into the log, so it must stay small. */
const MOST_LISTED = 100;
/** The chance that a fair file lists anyone. */
const FALSE_ALARMS = 0.001;
/** The 1 is split over these shares. A large one soon catches a bold cheat, and a small one a careful cheat. */
const SHARES = Array.from({ length: 8 }, (_, step) => 0.9 / 2 ** step);

const BANKER_SKIPPED =
  "The banker's luck was not tested in rounds where a player is not named, because a banker who bid on four cards has better hands even in fair play. Name every player, or use --blind-banker.";

/** The bets of one test, by the player's number. The arrays take memory only as far as they are used. */
class Bets {
  readonly hands = new Uint32Array(MOST_PLAYERS);
  private readonly logWealth = new Float64Array(MOST_PLAYERS * SHARES.length);

  constructor(readonly test: Suspect['test']) {}

  add(player: number, score: number): void {
    this.hands[player]!++;
    const first = player * SHARES.length;
    for (let at = 0; at < SHARES.length; at++) this.logWealth[first + at]! += Math.log1p(SHARES[at]! * score);
  }

  p(player: number): number {
    const logs = this.logWealth.subarray(player * SHARES.length, (player + 1) * SHARES.length);
    return SHARES.length / logs.reduce((wealth, log) => wealth + Math.exp(log), 0);
  }
}

export class Suspects {
  private readonly numbers = new Map<string, number>();
  private readonly luck = new Bets('luck');
  private readonly foresight = new Bets('foresight');
  private readonly bidSums = new Float64Array(MOST_PLAYERS);
  private readonly lastRounds = new Uint32Array(MOST_PLAYERS);
  private rounds = 0;
  private readonly warnings = new Set<string>();

  constructor(
    private readonly dealtOrder: boolean,
    private readonly blindBanker: boolean,
    private readonly falseAlarms: number = FALSE_ALARMS,
  ) {}

  add({ game, hands, seats, query }: AuditedRound): void {
    const hasBidding = query === 'showdown';
    const deal = fairDealOf(game);
    const hasBids = this.dealtOrder && seats.some(({ bid }) => bid !== undefined);
    const undealt = hasBids ? deal.undealt(hands) : undefined;
    // The winner of the bidding has better hands than the deck gives, which only that player's other hands balance.
    const skipsBanker = hasBidding && !this.blindBanker && seats.some(({ player }) => player === undefined);
    this.rounds++;
    for (const { player: name, hand, bid = 0 } of seats) {
      const player = name === undefined ? undefined : this.numberOf(name);
      if (player === undefined || !hand) continue;
      if (this.lastRounds[player] === this.rounds) {
        this.warnings.add(
          'A player has two seats in one round, and only the first is tested. Each "player" should be one person.',
        );
        continue;
      }
      this.lastRounds[player] = this.rounds;
      if (hand.isBanker && skipsBanker) this.warnings.add(BANKER_SKIPPED);
      else this.luck.add(player, deal.luckOf(hand));
      if (undealt) this.foresight.add(player, this.boldnessOf(player, bid) * deal.swingOf(hand, undealt));
    }
  }

  report(): { players: number; suspects: Suspect[]; warnings: string[] } {
    const players = this.numbers.size;
    const tests = [this.luck, this.foresight].filter((bets) => bets.hands.some((hands) => hands > 0));
    const suspects: Suspect[] = [];
    for (const bets of tests) {
      for (const [player, number] of this.numbers) {
        const p = bets.p(number);
        if (p < this.falseAlarms / (players * tests.length))
          suspects.push({ player, test: bets.test, hands: bets.hands[number]!, p });
      }
    }
    suspects.sort((a, b) => a.p - b.p);

    const warnings = [
      ...this.warnings,
      this.dealtOrder &&
        !tests.includes(this.foresight) &&
        'Foresight was not tested, because it needs a "player" and a "bid" for each seat.',
      this.doMostForesee(suspects) &&
        'Most of the regular players seem to have foresight. Check that the cards are in the order of the deal, and were not sorted.',
      suspects.length > MOST_LISTED &&
        `There are ${suspects.length} suspects, and only the first ${MOST_LISTED} are listed.`,
    ];
    return {
      players,
      suspects: suspects.slice(0, MOST_LISTED),
      warnings: warnings.filter((warning) => warning !== false),
    };
  }

  /** A bid against the mean of the player's earlier ones, from -1 to 1. */
  private boldnessOf(player: number, bid: number): number {
    const earlier = this.foresight.hands[player]!;
    const total = this.bidSums[player]!;
    this.bidSums[player] = total + bid;
    return earlier === 0 ? 0 : Math.max(-1, Math.min(1, bid - total / earlier));
  }

  private doMostForesee(suspects: readonly Suspect[]): boolean {
    const hands = suspects.filter(({ test }) => test === 'foresight').map((suspect) => suspect.hands);
    const fewest = hands.reduce((a, b) => Math.min(a, b), Infinity);
    return hands.length > 2 && hands.length > this.foresight.hands.filter((count) => count >= fewest / 2).length / 2;
  }

  private numberOf(name: string): number | undefined {
    const known = this.numbers.get(name);
    if (known !== undefined) return known;
    const kept = keptName(name);
    const number = this.numbers.get(kept) ?? this.numbers.size;
    if (number < MOST_PLAYERS) {
      this.numbers.set(kept, number);
      return number;
    }
    this.warnings.add('Only the first 100,000 players were tested. To test the others, split the file.');
    return undefined;
  }
}
