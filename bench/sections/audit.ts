import { Suspects, type Suspect } from '../../lib/audit/checks/suspects.ts';
import type { AuditedRound, DealtHand } from '../../lib/audit/round.ts';
import type { Card } from '../../lib/cards/card.ts';
import { parseHand } from '../../lib/cards/parse.ts';
import { shapeOf } from '../../lib/niuniu/judge.ts';
import { gameOf } from '../../lib/queries/rule-set.ts';
import { MILLION } from '../files.ts';
import { playedCsv } from '../game-files.ts';
import { commandOf, node, outputOf, program, redirected, run, withPeak } from '../measure.ts';
import { seededDealer, seededRandom } from '../random.ts';
import { figure, heading, show, target } from '../report.ts';

export async function audit(): Promise<void> {
  heading('batch audit --dealt-order, on rounds of five seats');
  const parsing = await run(node(program('parse-only'), 'csv', playedCsv(MILLION, 100_000)));
  figure('only parsing a million rows', `${show(parsing.ms)} ms`);
  const { ms, mb } = await auditOf(MILLION, 100_000);
  target(
    'a million rows, 100,000 players',
    `${show(ms)} ms, ${show(mb)} MB`,
    'under 15,000 ms and 250 MB',
    ms < 15_000 && mb < 250,
  );
  for (const rows of [MILLION, 4 * MILLION]) {
    const few = await auditOf(rows, 100);
    figure(`${show(rows)} rows, 100 players`, `${show(few.ms)} ms, ${show(few.mb)} MB`);
  }

  heading(`Hands until a cheat among ${PLAYERS} players is a suspect: the median and 9 of 10, in ${TRIALS} trials`);
  for (const test of ['luck', 'foresight'] as const) {
    for (const share of [1, 0.3, 0.1]) {
      const hands = Array.from({ length: TRIALS }, () => handsToCatch(test, share)).sort((a, b) => a - b);
      figure(
        `${test}, in ${share * 100}% of rounds`,
        `${hands[TRIALS / 2 - 1] ?? ''}, ${hands[TRIALS * 0.9 - 1] ?? ''}`,
      );
    }
  }

  heading(`Fair files that list a suspect, of ${FAIR_FILES}`);
  for (const [players, hands] of [
    [4, 500],
    [200, 10],
  ] as const) {
    const listing = Array.from({ length: FAIR_FILES }, () => listsAnyone(players, hands)).filter(Boolean).length;
    figure(`${players} players with ${hands} hands each`, String(listing));
  }
}

/** A refused row or a wrong payment would fail the command. */
function auditOf(rows: number, people: number): ReturnType<typeof withPeak> {
  const command = node(commandOf(), 'batch', 'audit', playedCsv(rows, people), '--rules', 'common', '--dealt-order');
  return withPeak(redirected(command, outputOf('ours')));
}

const PLAYERS = 1000;
const TRIALS = 50;
const FAIR_FILES = 2000;
const [deal, random] = [seededDealer(), seededRandom()];

function levelOf(cards: readonly Card[]): number {
  return gameOf('common').grade(shapeOf(cards), 0).level;
}

function handOf(names: readonly string[]): DealtHand {
  const cards = parseHand(names);
  return { place: '1', isBanker: false, cards, level: levelOf(cards) };
}

/** Bids high on a hand that is, or on four cards that are likely to become, niu 7 or better. */
function bidOn({ cards, level }: DealtHand, knowsFifth: boolean): number {
  return (knowsFifth ? level : levelOf(cards.with(4, { rank: 10, suit: undefined }))) >= 7 ? 4 : 0;
}

/** In `share` of the rounds, the player gets the better of two hands, or sees the fifth card before bidding. */
function roundOf(player: string, test: Suspect['test'], share: number): AuditedRound {
  const cheats = random(1000) < share * 1000;
  const cards = deal(10);
  const [own, other] = [handOf(cards.slice(0, 5)), handOf(cards.slice(5))];
  const hand = cheats && test === 'luck' && other.level > own.level ? other : own;
  const seat = { player, hand, bid: bidOn(hand, cheats && test === 'foresight'), net: 0, difference: 0 };
  return { id: 0, game: gameOf('common'), query: 'showdown', hands: [hand], seats: [seat] };
}

function handsToCatch(test: Suspect['test'], share: number): number {
  // Testing one player at this rate is the same as testing that player among all.
  const suspects = new Suspects(true, false, 0.001 / PLAYERS);
  for (let hands = 1, nextLook = 10; ; hands++) {
    suspects.add(roundOf('cheat', test, share));
    if (hands < nextLook) continue;
    if (suspects.report().suspects.some((suspect) => suspect.test === test)) return hands;
    nextLook = Math.ceil(hands * 1.05);
  }
}

function listsAnyone(players: number, handsEach: number): boolean {
  const suspects = new Suspects(true, false);
  for (let hand = 0; hand < players * handsEach; hand++) suspects.add(roundOf(String(hand % players), 'luck', 0));
  return suspects.report().suspects.length > 0;
}
