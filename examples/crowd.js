// A casino table at which 100 people bet on four hands against the house. One call settles each round.
import { crowd } from 'bullrun';

const rules = { base: 'casino', houseBanks: true };
const deck = [...'shcd'].flatMap((suit) => [...'A23456789TJQK'].map((rank) => rank + suit));

/** `pick(n)` gives a whole number below n, as `randomInt` of node:crypto does. Yields each round with its answer. */
export function* playTable(rounds, pick) {
  const purses = Object.fromEntries(Array.from({ length: 100 }, (_, seat) => [`u${seat}`, 1000]));
  const placeBet = () => ({ hand: [1, 2, 3, 4][pick(4)], stake: [5, 10, 25][pick(3)], flat: pick(2) === 0 });
  for (let round = 0; round < rounds; round++) {
    const shoe = [...deck];
    const deal = () => Array.from({ length: 5 }, () => shoe.splice(pick(shoe.length), 1)[0]);
    const bettors = Object.entries(purses)
      .filter(([, balance]) => balance > 0)
      .map(([id, balance]) => ({ id, balance, bets: [placeBet(), placeBet()] }));
    const request = { rules, banker: deal(), hands: [deal(), deal(), deal(), deal()], bettors };

    const answer = crowd(request);

    for (const { id, balanceAfter } of answer.bettors) purses[id] = balanceAfter;
    yield { request, answer };
  }
}
