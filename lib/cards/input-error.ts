/** Callers match on these, so a code is never renamed. */
export type InputErrorCode =
  | 'invalid-json'
  | 'invalid-request'
  | 'missing-field'
  | 'unknown-field'
  | 'invalid-field'
  | 'invalid-card'
  | 'rank-out-of-range'
  | 'missing-suit'
  | 'wrong-card-count'
  | 'joker-not-allowed'
  | 'duplicate-card'
  | 'card-not-in-deck'
  | 'deck-too-small'
  | 'payout-too-large'
  | 'too-many-cards'
  | 'body-too-large'
  | 'invalid-row'
  | 'row-too-long'
  | 'empty-file'
  | 'unreadable-file'
  | 'ambiguous-file'
  | 'file-too-large'
  | 'unknown-query';

/** This locates a refused value for a program. Only the fields that apply are present. */
export interface Where {
  /** This names the request's field, such as `cards` or `stake`. */
  readonly field?: string;
  /** A player, hand or bettor is identified by its position, counted from 1. */
  readonly seat?: 'banker' | number;
  /** The card's position in its hand is counted from 1. */
  readonly card?: number;
  /** This is the card or value as the caller wrote it. */
  readonly text?: string;
}

interface Cause extends Omit<Where, 'text'> {
  readonly given?: unknown;
}

/** A refusal: the input is at fault, and the message says how. */
export class InputError extends Error {
  override readonly name = 'InputError';
  readonly code: InputErrorCode;
  /** This is absent when the request as a whole is at fault. */
  declare readonly where?: Where;

  constructor(code: InputErrorCode, message: string, where?: Where) {
    super(message);
    this.code = code;
    if (where) this.where = where;
  }
}

/** Refuses a file that can be read in more than one way. The message must name the option that decides it. */
export function ambiguousFile(message: string, where?: Where): InputError {
  return new InputError('ambiguous-file', message, where);
}

/** Returns a refusal in place of throwing it. Any other error is a bug, and is still thrown. */
export function orRefusal<Result>(work: () => Result): Result | InputError {
  try {
    return work();
  } catch (error) {
    if (error instanceof InputError) return error;
    throw error;
  }
}

/** Gives a refusal in the form that every JSON answer has for it. */
export function failureOf({ code, message, where }: InputError): { code: string; detail: string; where?: Where } {
  return { code, detail: message, where };
}

/** The limit fits any card or amount, and keeps a refusal small. */
const LONGEST_TEXT = 200;

export function whereOf({ field, seat, card, given }: Cause): Where {
  const hasText = given === null || ['string', 'number', 'boolean', 'bigint'].includes(typeof given);
  return {
    ...(field !== undefined && { field: field.slice(0, LONGEST_TEXT) }),
    ...(seat !== undefined && { seat }),
    ...(card !== undefined && { card }),
    ...(hasText && { text: String(given).slice(0, LONGEST_TEXT) }),
  };
}

/** Escapes control characters and bidirectional overrides, which a terminal would obey. */
export function printable(text: string): string {
  return text.replace(
    /[\p{Cc}\u2028-\u202e\u2066-\u2069]/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

const LONGEST_QUOTE = 40;

/** Quotes a name without truncating it, because a reader will search for it, as with a `ref`. */
export function quoteName(name: string | number): string {
  return printable(JSON.stringify(name));
}

/** Shows a caller's value inside a message: short, on one line, and safe for any value. */
export function quote(value: unknown): string {
  if (typeof value === 'string') {
    return printable(JSON.stringify(value.length > LONGEST_QUOTE ? `${value.slice(0, LONGEST_QUOTE)}…` : value));
  }
  if (Array.isArray(value)) return `a list of ${value.length}`;
  if (value instanceof Map || value instanceof Set) return `a ${value.constructor.name}`;
  if (typeof value === 'function') return 'a function';
  if (typeof value === 'bigint') return `${value.toString()}n`;
  return typeof value === 'object' && value !== null ? 'an object' : String(value);
}

/** `warnings` is present only when there is at least one. */
export interface Warned {
  warnings?: string[];
}

export function withWarnings<Answer extends Warned>(answer: Answer, warnings: readonly string[]): Answer {
  if (warnings.length > 0) answer.warnings = [...new Set(warnings)];
  return answer;
}
