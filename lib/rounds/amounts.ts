// Parses amounts as databases and spreadsheets write them, into the whole units in which a round is settled.
// With two decimals, "1,234.50" and "1.234,50" are both 123450 units, and "(20)" is -2000.
import { InputError, orRefusal, quote } from '../cards/input-error.ts';
import { toPlainText } from '../cards/notation.ts';
import { best } from '../niuniu/arithmetic.ts';

export const MOST_DECIMALS = 8;

/** Says whether trimmed text is empty or is a database's spelling of null. */
export function isBlank(text: string): boolean {
  return text === '' || text === '\\N' || text === 'NULL' || text === 'null';
}

export function badValue(field: string, text: string, fault: string): InputError {
  return new InputError('invalid-field', `"${field}" is ${quote(text)}, which ${fault}.`, { field, text });
}

const PLAIN = /^-?\d{1,15}(?:\.\d\d?)?$/;
/** Captures the sign and the digits, or else the digits in an accountant's brackets: "(20)" means -20. */
const SIGNED = /^(?:([-−+]?) ?([^()]+)|\((.+)\))$/;
/** Matches digits with a thousands separator, and perhaps decimals after a different mark, as in "1.234,50". */
const GROUPED = /^([1-9]\d{0,2}([,.'’\s])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?$/;
const UNGROUPED = /^(?:\d+(?:[.,]\d+)?|\.\d+)(?:e[+-]?\d+)?$/i;
/** Matches an ambiguous amount such as "1,500", which may mean 1.5 or 1500. */
const TWO_READINGS = /^[1-9]\d{0,2}([.,])\d{3}$/;

export interface AmountStyle {
  /** The largest difference that still counts as a correct payment. It is an amount, and not a count of units. */
  readonly tolerance?: number;
  readonly thousandsMark?: string | undefined;
  readonly hasDecimalComma?: boolean;
}

/** Says whether an amount clearly has a decimal comma. "1,500" counts only if there are three or more `decimals`. */
export function hasDecimalComma(text: string, decimals: number): boolean {
  return /\d,(?:\d{1,2}|\d{4,})\)?$/.test(text) || (decimals >= 3 && /\d,\d{3}\)?$/.test(text));
}

export class Amounts {
  readonly unitsInOne: number;
  /** Unlike `style.tolerance`, this is in units. */
  private readonly tolerance: number;

  constructor(
    readonly decimals: number,
    readonly style: AmountStyle = {},
  ) {
    this.unitsInOne = 10 ** decimals;
    this.tolerance = this.withoutNoise((style.tolerance ?? 0) * this.unitsInOne);
  }

  tolerates(difference: number): boolean {
    return Math.abs(difference) <= this.tolerance;
  }

  /** Converts an amount to units, keeping any fraction of a unit. */
  read(value: string | number, field: string): number {
    const units = this.withoutNoise(
      (typeof value === 'number' ? value : this.readNumber(value, field)) * this.unitsInOne,
    );
    if (Math.abs(units) > Number.MAX_SAFE_INTEGER) {
      const most = this.toText(Number.MAX_SAFE_INTEGER);
      throw badValue(field, String(value), `is past ${most}, the largest exact amount`);
    }
    return units;
  }

  /** Reads a stake or a balance, which must be a whole number of units, and at least `least` of them. */
  readWhole(value: string | number, field: string, least: 0 | 1): number {
    const units = this.read(value, field);
    if (units < 0 || (units === 0 && least > 0))
      throw badValue(field, String(value), least > 0 ? 'is not above 0' : 'is negative');
    if (Number.isInteger(units)) return units;
    const advice =
      this.decimals < 2 ? 'For cents, use --decimals 2' : `Use a larger --decimals, up to ${MOST_DECIMALS}`;
    throw badValue(field, String(value), `is not a whole number of ${this.toText(1)}. ${advice}`);
  }

  difference(paid: number, net: number): number {
    return this.withoutNoise(paid - net);
  }

  toAmount(units: number): number {
    const amount = this.withoutNoise(units) / this.unitsInOne;
    return Number.isInteger(units) ? amount : Number(amount.toPrecision(15));
  }

  toText(units: number): string {
    const isWhole = Number.isInteger(units);
    if (isWhole && this.decimals === 0) return String(units);
    const text = isWhole ? (units / this.unitsInOne).toFixed(this.decimals) : String(this.toAmount(units));
    return this.style.hasDecimalComma ? text.replace('.', ',') : text;
  }

  /** Rounds away floating-point error, whether it arose here or in the database that wrote the record. */
  private withoutNoise(units: number): number {
    if (Number.isInteger(units)) return units;
    const whole = Math.round(units);
    if (Math.abs(units - whole) <= Math.abs(units) * Number.EPSILON) return whole;
    return Number(units.toFixed(Math.max(MOST_DECIMALS - this.decimals, 2)));
  }

  private readNumber(text: string, field: string): number {
    const whole = wholeNumberIn(text);
    if (whole !== undefined) return whole;
    if (PLAIN.test(text)) return Number(text);
    if (isBlank(text)) throw badValue(field, text, 'is a blank, and this seat needs an amount');
    const [, sign = '', plain, bracketed] = SIGNED.exec(toPlainText(text)) ?? [];
    const digits = plain ?? bracketed ?? '';
    const [, doubtfulMark] = TWO_READINGS.exec(digits) ?? [];
    const hasDecimalMark = doubtfulMark !== undefined && doubtfulMark !== this.style.thousandsMark;
    if (hasDecimalMark && this.decimals < 3)
      throw badValue(field, text, 'has a mark that may part thousands or decimals. Write it with neither');

    const [, groups, mark = '', fraction = '0'] = hasDecimalMark ? [] : (GROUPED.exec(digits) ?? []);
    if (!groups && !UNGROUPED.test(digits)) {
      const fault = /\d ?[-−+]$/.test(digits) ? 'has its sign at the end' : 'is not a number';
      throw badValue(field, text, `${fault}. Write an amount as 20, -20 or 20.50`);
    }
    const size = Number(groups ? `${groups.replaceAll(mark, '')}.${fraction}` : digits.replace(',', '.'));
    return bracketed !== undefined || /[-−]/.test(sign) ? -size : size;
  }
}

/** A fast path for plain integers, which most amounts are. It takes a third of the time of a regex and `Number`. */
function wholeNumberIn(text: string): number | undefined {
  const start = Number(text.startsWith('-'));
  let size = 0;
  for (let at = start; at < text.length; at++) {
    const digit = text.charCodeAt(at) - 0x30;
    if (digit < 0 || digit > 9) return undefined;
    size = 10 * size + digit;
  }
  return text.length === start || text.length > 15 ? undefined : start > 0 ? 0 - size : size;
}

/** Amounts with no decimals, which is how the service itself settles rounds. */
export const WHOLE_UNITS = /* @__PURE__ */ new Amounts(0);

/** Reads a count such as a bid, which is never scaled by the file's decimals. */
export function readCount(value: string | number, field: string): number {
  const count = WHOLE_UNITS.read(value, field);
  if (Number.isInteger(count) && count >= 0) return count;
  throw badValue(field, String(value), 'is not a whole number of at least 0');
}

/** Cents are written as 20.00, or as 20.0000 by a database with room for more. Three digits may be thousands. */
const SHOWS_CENTS = /[.,](?:\d\d|\d{4,})\)?$/;

/**
 * Infers a file's decimals from its first amounts. A game that writes cents may still round to whole units, so the
 * choice that makes the most rounds correct wins. A tie goes to cents, or to finer units if an amount needs them.
 */
export function findDecimals(
  values: readonly (string | number)[],
  style: AmountStyle,
  countRight: (amounts: Amounts) => number,
): number {
  const needed = values.reduce<number>((most, value) => Math.max(most, decimalsOf(value, style)), 0);
  if (needed === 0 && !values.some((value) => SHOWS_CENTS.test(String(value)))) return 0;
  const choices = [...new Set([Math.max(2, needed), 2, 1, 0])];
  return best(choices, (decimals) => countRight(new Amounts(decimals, style)))!;
}

function decimalsOf(value: string | number, style: AmountStyle): number {
  const amount = orRefusal(() => new Amounts(0, style).read(value, ''));
  // A bad value is reported later, when its row is read.
  return amount instanceof InputError ? 0 : amount.toFixed(MOST_DECIMALS).replace(/0+$/, '').split('.')[1]!.length;
}
