// The odds of 10 4 5 Q under the classic rules, by dealing and scoring every fifth card and every opposing hand.
const HELD = [10, 4, 5, 12];

function levelOf(ranks: readonly number[]): number {
  let [sum, lowest, highest, likeFirst, likeSecond] = [0, 13, 0, 0, 0];
  for (const rank of ranks) {
    sum += Math.min(rank, 10);
    lowest = Math.min(lowest, rank);
    highest = Math.max(highest, rank);
    if (rank === ranks[0]) likeFirst++;
    if (rank === ranks[1]) likeSecond++;
  }
  if (highest < 5 && sum <= 10) return 13;
  if (lowest > 10) return 12;
  if (likeFirst >= 4 || likeSecond >= 4) return 11;
  for (let i = 0; i < 5; i++) {
    for (let j = i + 1; j < 5; j++) {
      if ((sum - Math.min(ranks[i]!, 10) - Math.min(ranks[j]!, 10)) % 10 === 0) return sum % 10 || 10;
    }
  }
  return 0;
}

const deck = Array.from({ length: 52 }, (_, card) => (card >> 2) + 1);
for (const rank of HELD) deck.splice(deck.indexOf(rank), 1);

const hand = [0, 0, 0, 0, 0];
let [cases, wins, ties] = [0, 0, 0];

function deal(rest: readonly number[], own: number, from: number, dealt: number): void {
  for (let at = from; at < rest.length; at++) {
    hand[dealt] = rest[at]!;
    if (dealt < 4) {
      deal(rest, own, at + 1, dealt + 1);
      continue;
    }
    const theirs = levelOf(hand);
    cases++;
    if (own > theirs) wins++;
    if (own === theirs) ties++;
  }
}

const start = performance.now();
deck.forEach((fifth, at) => deal(deck.toSpliced(at, 1), levelOf([...HELD, fifth]), 0, 0));
console.log(JSON.stringify({ ms: performance.now() - start, cases, win: wins / cases, tie: ties / cases }));
