// The steps of a settlement, word for word, for amounts small enough to be plain numbers. Nothing here comes from lib/.

export const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);

/** Hands out the units that rounding down leaves over, one at a time. */
function proRata(amount, claims) {
  const shares = claims.map((claim) => (amount === 0 ? 0 : Math.floor((amount * claim) / sum(claims))));
  const remainders = claims.map((claim) => (amount * claim) % sum(claims));
  while (sum(shares) < amount) {
    const seat = remainders.indexOf(Math.max(...remainders));
    shares[seat]++;
    remainders[seat] = -1;
  }
  return shares;
}

const lessCommission = (gain, rules) =>
  gain - (gain > 0 ? Math.floor((gain * Math.round(rules.commission * 1e4)) / 1e4) : 0) + 0;

/** Step 1 for one bet. `lead` is 1 when its hand wins, -1 when it loses and 0 for a push. */
export function owedOn(stake, lead, winnersMultiplier, rules) {
  const amount = 0 + stake * lead * winnersMultiplier;
  return rules.houseBanks ? lessCommission(amount, rules) : amount;
}

/** The nets, the banker's first. */
export function payRound(owed, [bank = Infinity, ...balances], rules) {
  const limit = (seat) => balances[seat] ?? Infinity;
  let paidIn = owed.map((amount, seat) => Math.min(Math.max(-amount, 0), limit(seat)));
  const claims = owed.map((amount, seat) => Math.min(Math.max(amount, 0), rules.capWins ? limit(seat) : Infinity));

  const funds = bank + sum(paidIn);
  let paidOut = claims;
  if (funds < sum(claims) && rules.shortfall === 'in-order') {
    paidOut = claims.map((claim, seat) => Math.min(claim, Math.max(0, funds - sum(claims.slice(0, seat)))));
  } else if (funds < sum(claims)) paidOut = proRata(funds, claims);
  if (rules.capWins && sum(paidIn) - sum(paidOut) > bank) paidIn = proRata(bank + sum(paidOut), paidIn);

  const gains = owed.map((_, seat) => paidOut[seat] - paidIn[seat]);
  return [0 - sum(gains), ...gains].map((gain) => (rules.houseBanks ? gain : lessCommission(gain, rules)));
}

export function payPot(players, won, multiplier, rules) {
  const paidIn = players.map(({ stake, balance = Infinity }, seat) =>
    won[seat] ? 0 : Math.min(stake * multiplier, balance),
  );
  const winners = won.flatMap((isWinner, seat) => (isWinner ? [seat] : []));
  const taken = players.map(({ balance = Infinity }, seat) => {
    const extra = winners.indexOf(seat) < sum(paidIn) % winners.length ? 1 : 0;
    const share = won[seat] ? Math.floor(sum(paidIn) / winners.length) + extra : 0;
    return rules.capWins ? Math.min(share, balance) : share;
  });
  const back = proRata(sum(paidIn) - sum(taken), paidIn);
  return players.map((_, seat) => lessCommission(taken[seat] - paidIn[seat] + back[seat], rules));
}
