// Both languages write figures the same way.
export { percent } from '../../lib/for-page.ts';

export function amount(value: number, decimals: number = 0): string {
  return value.toLocaleString('en-US', { minimumFractionDigits: decimals, maximumFractionDigits: decimals });
}

/** With a true minus sign, which lines up with the plus and is read aloud as one. */
export function signed(value: number, decimals: number = 0): string {
  const text = amount(Math.abs(value), decimals);
  return /[1-9]/.test(text) ? `${value > 0 ? '+' : '−'}${text}` : text;
}
