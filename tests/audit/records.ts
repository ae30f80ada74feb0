// Records of played rounds, dealt from a real deck and paid by the literal rules.
import Papa from 'papaparse';
import { batch } from '../support/batch.ts';
import { range } from '../support/literal.ts';
import { payRound } from '../support/paying.ts';
import { deckOf, judge, spell } from '../support/rule-book.ts';

/** The first is niu-niu and beats the second, which is niu-1. It pays 1 under `classic`, 3 under `casino`, 4 under `common`. */
export const [BANK, PLAYER] = ['As 9d Jh Qh Kh', '2s 9h Jd Qc Ks'];

export async function audit(file, options) {
  const { text, summary } = await batch('audit', file, options);
  return { text, summary, rows: Papa.parse(text, { header: true, skipEmptyLines: true }).data };
}

export function deal(deck, seats, pick) {
  for (let at = 0; at < 5 * seats; at++) {
    const other = at + pick(deck.length - at);
    [deck[at], deck[other]] = [deck[other], deck[at]];
  }
  return range(0, seats - 1).map((seat) => deck.slice(5 * seat, 5 * seat + 5));
}

export const STUDIO_MAP = 'round=game_no,player=uid,cards=cards_str,banker=zhuang,bid=grab,stake=bet_amt,paid=win_amt';

/**
 * A studio's export of four-seat rounds under `casino`, with amounts in dollars and cents. The highest bidder banks.
 * `lucky` gets the best hand in one round of two, `seer` bids on five cards, and `errors` adds cents to a round's first seat.
 */
export function studioExport(rounds, pick, { lucky, seer, errors = {} } = {}) {
  const { rules, score, compare } = judge('casino');
  const deck = deckOf('casino');
  const money = (cents) => (cents / 100).toFixed(2);
  const rows = range(1, rounds).flatMap((round) => {
    const people = range(0, 3).map((seat) => `u${2 * seat + pick(2)}`);
    const hands = deal(deck, 4, pick).map((cards) => ({ ...score(cards), cards }));
    if (people.includes(lucky) && pick(2) === 0) {
      const best = hands.reduce((a, b) => (compare(b, a) > 0 ? b : a));
      hands.splice(people.indexOf(lucky), 0, ...hands.splice(hands.indexOf(best), 1));
    }
    const seats = hands.map((hand, at) => {
      // An honest player bids on what the four cards would make with a king.
      const hoped = people[at] === seer ? hand : score([...hand.cards.slice(0, 4), { rank: 13, suit: 's' }]);
      return { hand, uid: people[at], bid: hoped.pays > 1 ? 3 : pick(2), stake: 5 * (1 + pick(400)) };
    });
    const bank = seats.reduce((a, b) => (b.bid > a.bid ? b : a));
    const players = seats.filter((seat) => seat !== bank);
    const owed = players.map(({ hand, stake }) => {
      const lead = compare(hand, bank.hand);
      return lead * stake * Math.max(1, bank.bid) * (lead > 0 ? hand : bank.hand).pays;
    });
    const nets = payRound(owed, Array(4).fill(undefined), rules);
    return seats.map((seat, at) => ({
      game_no: `G-${round}`,
      uid: seat.uid,
      cards_str: spell(seat.hand.cards).join(),
      zhuang: Number(seat === bank),
      grab: seat.bid,
      bet_amt: seat === bank ? '\\N' : money(seat.stake),
      win_amt: money(nets[[bank, ...players].indexOf(seat)] + (at === 0 ? (errors[round] ?? 0) : 0)),
    }));
  });
  return Papa.unparse(rows);
}
