import { binomial, multisets, range } from './literal.ts';
import { judge } from './rule-book.ts';

// The bidding game by brute force: every four ranks against every other, with every two fifth cards, and with the cards
// that the two hands take from each other left out. For one deck and no types that need suits. Nothing comes from lib/.

const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);

export function headsUpTable(ruleSet) {
  const { rules, score, compare } = judge(ruleSet);
  const top = rules.faces ? 13 : 10;
  const hands = [...multisets(range(1, top), 4)];
  const held = hands.map((hand) =>
    Int8Array.from(range(1, top), (rank) => hand.filter((other) => other === rank).length),
  );

  const made = hands.flatMap((hand) =>
    range(1, top).map((fifth) => {
      const ranks = [...hand, fifth];
      const topRank = rules.aceHigh && ranks.includes(1) ? 1 : Math.max(...ranks);
      const topCards = ranks.filter((rank) => rank === topRank).length;
      return { ...score(ranks.map((rank) => ({ rank, suit: 's' }))), topCards, place: 0 };
    }),
  );
  made.toSorted(compare).reduce((below, hand) => Object.assign(hand, { place: below.place + compare(hand, below) }));
  const [places, pays, topCards] = ['place', 'pays', 'topCards'].map((name) =>
    Int32Array.from(made, (hand) => hand[name]),
  );

  const count = hands.length;
  const [chances, asPlayer, asBanker] = [0, 1, 2].map(() => new Float64Array(count * count));
  const [kept, others] = [1 - rules.commission, binomial(4 * top - 4, 4)];
  const [fifths, ways] = [
    (4 * top - 8) * (4 * top - 9),
    range(0, 4).map((left) => range(0, 4).map((k) => binomial(left, k))),
  ];
  function record(at, chance, won, lost, tied) {
    chances[at] = chance;
    asPlayer[at] = (kept * won - lost - tied) / fifths;
    asBanker[at] = (kept * (won + tied) - lost) / fifths;
  }
  const left = new Int8Array(top);
  for (let a = 0; a < count; a++) {
    for (let b = 0; b <= a; b++) {
      // Not destructured, which would box each of these numbers.
      let chanceOfB = 1 / others,
        chanceOfA = 1 / others;
      for (let rank = 0; rank < top; rank++) {
        left[rank] = 4 - held[a][rank] - held[b][rank];
        chanceOfB *= ways[4 - held[a][rank]][held[b][rank]];
        chanceOfA *= ways[4 - held[b][rank]][held[a][rank]];
      }
      if (chanceOfB === 0) continue;

      let toA = 0,
        toB = 0,
        tied = 0;
      for (let x = 0; x < top; x++) {
        const ours = a * top + x;
        for (let y = 0; y < top && left[x] > 0; y++) {
          const theirs = b * top + y;
          const weight = left[x] * (left[y] - (x === y ? 1 : 0));
          if (places[ours] > places[theirs]) toA += weight * pays[ours];
          else if (places[ours] < places[theirs]) toB += weight * pays[theirs];
          else if (made[ours].ties === 'banker') tied += weight * pays[ours];
          else if (rules.ties !== 'push' && rules.suitOrder !== 'none') {
            // The best suit is as likely to be on any of the top cards.
            const each = (weight * pays[ours]) / (topCards[ours] + topCards[theirs]);
            toA += each * topCards[ours];
            toB += each * topCards[theirs];
          }
        }
      }
      record(a * count + b, chanceOfB, toA, toB, tied);
      record(b * count + a, chanceOfA, toB, toA, tied);
    }
  }
  const shares = held.map((counts) => counts.reduce((all, k) => all * binomial(4, k), 1) / binomial(4 * top, 4));
  return { hands, shares, chances, asPlayer, asBanker };
}

/** The same for three cards each, from the table for four: every two fourth cards, with all the known cards left out. */
export function withOneCardLess(four) {
  const top = Math.max(...four.hands.at(-1));
  const hands = [...multisets(range(1, top), 3)];
  const placeOf = new Map(four.hands.map((hand, at) => [hand.join(), at]));
  const grown = hands.map((hand) =>
    range(1, top).map((rank) => placeOf.get([...hand, rank].sort((a, b) => a - b).join())),
  );
  const held = hands.map((hand) => range(1, top).map((rank) => hand.filter((other) => other === rank).length));
  const waysOf = (counts, gone) => counts.reduce((all, k, rank) => all * binomial(4 - (gone?.[rank] ?? 0), k), 1);

  const [chances, asPlayer, asBanker] = [0, 1, 2].map(() => new Float64Array(hands.length ** 2));
  const [others, fourths] = [binomial(4 * top - 3, 3), (4 * top - 6) * (4 * top - 7)];
  for (let a = 0, at = 0; a < hands.length; a++) {
    for (let b = 0; b < hands.length; b++, at++) {
      chances[at] = waysOf(held[b], held[a]) / others;
      const left = held[a].map((count, rank) => 4 - count - held[b][rank]);
      for (let x = 0; x < top && chances[at] > 0; x++) {
        for (let y = 0; y < top; y++) {
          const chance = (left[x] * (left[y] - (x === y ? 1 : 0))) / fourths;
          const from = grown[a][x] * four.hands.length + grown[b][y];
          asPlayer[at] += chance * four.asPlayer[from];
          asBanker[at] += chance * four.asBanker[from];
        }
      }
    }
  }
  return { hands, shares: held.map((counts) => waysOf(counts) / binomial(4 * top, 3)), chances, asPlayer, asBanker };
}

/**
 * The mean gain of a round at a table that follows `answers`, one for each hand. `reply(hand, gainOf)` gives one
 * hand's, from `gainOf(bid, stakeFor)`, where `stakeFor(bankerBid, gain)` picks a stake. Bids go by their places.
 */
export function meanGainAgainst({ hands, shares, chances, asPlayer, asBanker }, answers, seats, reply) {
  const bids = answers[0].bids.map(({ bid }) => Math.max(bid, 1));
  const bidChances = bids.map((_, bid) => Float64Array.from(answers, (answer) => answer.bids[bid].chance));
  const stakes = bids.map((_, bid) => Float64Array.from(answers, (answer) => answer.stakes[bid].stake));

  const gains = hands.map((_, own) => {
    const lower = new Float64Array(hands.length);
    const byBid = bids.map((__, bid) => {
      const [chanceOf, stakeOf] = [bidChances[bid], stakes[bid]];
      let same = 0,
        less = 0,
        versusBanker = 0,
        fromSame = 0,
        fromLess = 0;
      for (let other = 0, at = own * hands.length; other < hands.length; other++, at++) {
        const made = chances[at] * chanceOf[other];
        const below = lower[other];
        same += made;
        less += below;
        versusBanker += made * asPlayer[at];
        fromSame += made * asBanker[at] * stakeOf[other];
        fromLess += below * asBanker[at] * stakeOf[other];
        lower[other] += made;
      }
      // Each of the seats still to bid joins the lot, stays below it, or spoils it.
      const lot = (inLot, toBid = seats - 2) =>
        toBid === 0 ? 1 / inLot : same * lot(inLot + 1, toBid - 1) + less * lot(inLot, toBid - 1);
      return { versusBanker, alone: lot(1), shared: lot(2), fromSame, fromLess };
    });
    return reply(own, (bid, stakeFor) => {
      const { alone, shared, fromSame, fromLess } = byBid[bid];
      const played = range(bid, bids.length - 1).map((theirs) => {
        const banker = byBid[theirs];
        return (
          bids[theirs] *
          banker[theirs === bid ? 'shared' : 'alone'] *
          banker.versusBanker *
          stakeFor(theirs, banker.versusBanker)
        );
      });
      return (seats - 1) * (bids[bid] * (alone * fromLess + shared * fromSame) + sum(played));
    });
  });
  return sum(gains.map((gain, hand) => gain * shares[hand]));
}
