// Who pays what, once it is known who won. In bigint, since a share multiplies two amounts that may each be near 2^53.
import { InputError } from '../cards/input-error.ts';
import { commissionOn } from './pairing.ts';
import type { Rules } from './rules.ts';

export interface Account {
  /** Names the seat in a refusal. */
  readonly owner: string;
  /** Undefined for no limit. */
  readonly balance?: number | undefined;
}

export interface Payment {
  /** What the seat won or lost before balances, caps and commission. */
  owed: number;
  commission: number;
  /** What its balance changes by. */
  net: number;
}

/** `owed` is to each player from the banker, and negative for a loser. The banker's payment comes first. */
export function payBanked(
  banker: Account,
  players: readonly Account[],
  owed: readonly bigint[],
  rules: Rules,
): Payment[] {
  let losses = owed.map((amount, seat) => (amount < 0n ? upToBalance(-amount, players[seat]!) : 0n));
  let wins = owed.map((amount, seat) => (amount > 0n ? capped(amount, players[seat]!, rules) : 0n));

  if (banker.balance !== undefined) {
    const balance = BigInt(banker.balance);
    const gain = total(losses) - total(wins);
    if (gain < -balance) wins = (rules.shortfall === 'in-order' ? inOrder : proRata)(balance + total(losses), wins);
    else if (gain > balance && rules.capWins) losses = proRata(balance + total(wins), losses);
  }

  const payments = players.map((player, seat) => pay(player, owed[seat]!, wins[seat]! - losses[seat]!, rules));
  return [pay(banker, -total(owed), total(losses) - total(wins), rules), ...payments];
}

/**
 * A fast path for `payBanked`, whose bigints take a fifth of a showdown's time. With no balances and no commission,
 * each seat gets what it is owed. Undefined for any other round, and for amounts that a number may not hold exactly.
 */
export function payInFull(
  banker: Account,
  players: readonly Account[],
  owed: readonly number[],
  rules: Rules,
): Payment[] | undefined {
  if (rules.commission > 0 || banker.balance !== undefined) return undefined;
  const bank = { owed: 0, commission: 0, net: 0 };
  const payments = [bank];
  let turnover = 0;
  for (let seat = 0; seat < players.length; seat++) {
    const amount = owed[seat]!;
    turnover += Math.abs(amount);
    if (players[seat]!.balance !== undefined || turnover > Number.MAX_SAFE_INTEGER) return undefined;
    payments.push({ owed: amount, commission: 0, net: amount });
    bank.net = bank.owed -= amount;
  }
  return payments;
}

/** `debts` is what each seat owes the pot. The seats that `won` share it. */
export function payPot(
  players: readonly Account[],
  debts: readonly bigint[],
  won: readonly boolean[],
  rules: Rules,
): Payment[] {
  const evenly = won.map((isWinner) => (isWinner ? 1n : 0n));
  const losses = debts.map((debt, seat) => upToBalance(debt, players[seat]!));
  const wins = proRata(total(losses), evenly).map((share, seat) => capped(share, players[seat]!, rules));
  const refunds = proRata(total(losses) - total(wins), losses);
  const shares = proRata(total(debts), evenly);
  return players.map((player, seat) =>
    pay(player, shares[seat]! - debts[seat]!, wins[seat]! - losses[seat]! + refunds[seat]!, rules),
  );
}

export function totalCommission(payments: readonly Payment[]): number {
  if (payments.every(({ commission }) => commission === 0)) return 0;
  return toAmount(total(payments.map(({ commission }) => BigInt(commission))), 'the house');
}

function pay({ owner }: Account, owed: bigint, gain: bigint, rules: Rules): Payment {
  const amount = toAmount(gain, owner);
  const commission = commissionOn(amount, rules);
  return { owed: toAmount(owed, owner), commission, net: amount - commission };
}

function upToBalance(amount: bigint, { balance }: Account): bigint {
  return balance !== undefined && amount > balance ? BigInt(balance) : amount;
}

function capped(win: bigint, account: Account, { capWins }: Rules): bigint {
  return capWins ? upToBalance(win, account) : win;
}

/** Rounded down, with the units left over going to the largest remainders, the earlier seat first. */
function proRata(amount: bigint, claims: readonly bigint[]): bigint[] {
  if (amount === 0n) return claims.map(() => 0n);
  const whole = total(claims);
  const shares = claims.map((claim) => (amount * claim) / whole);
  const remainders = claims.map((claim) => (amount * claim) % whole);
  const byRemainder = [...claims.keys()].sort((a, b) => Number(remainders[b]! - remainders[a]!));
  for (const seat of byRemainder.slice(0, Number(amount - total(shares)))) shares[seat]!++;
  return shares;
}

function inOrder(amount: bigint, claims: readonly bigint[]): bigint[] {
  let left = amount;
  return claims.map((claim) => {
    const share = claim < left ? claim : left;
    left -= share;
    return share;
  });
}

function total(amounts: readonly bigint[]): bigint {
  return amounts.reduce((sum, amount) => sum + amount, 0n);
}

function toAmount(amount: bigint, payee: string): number {
  if (Number.isSafeInteger(Number(amount))) return Number(amount);
  throw new InputError(
    'payout-too-large',
    `The payout of ${payee} is past ${Number.MAX_SAFE_INTEGER}, the largest exact amount. Use a smaller stake.`,
  );
}
