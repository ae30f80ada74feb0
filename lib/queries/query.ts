import type * as v from 'valibot';
import type { Hand } from '../cards/card.ts';
import type { Codec } from '../cards/codec.ts';
import type { Fields } from '../schema/fields.ts';
import type { QueryName } from './names.ts';

/** The one definition of a question, from which HTTP, batch files, the command line and OpenAPI all work. */
export interface Query<Answer extends object = object> {
  readonly name: QueryName;
  readonly summary: string;
  readonly path: string;
  readonly methods: readonly ('GET' | 'POST')[];
  readonly request: Fields;
  readonly response: v.GenericSchema;
  /** A request that the help and the OpenAPI document show. */
  readonly example: Readonly<Record<string, unknown>>;
  /** Checks the request, and throws InputError to refuse it. */
  answer(request: unknown): Answer;
  /** The answer as a person would read it in a terminal. */
  describe(answer: Answer): string;
  /** A sentence to follow that, about a flag that would change the answer. */
  hint?(request: object): string | undefined;
  /** The answer for every hand, which the command writes with `--all`. */
  listAll?(request: unknown): Listing;
  /** Set when a hand alone is a whole request, so that files of lines and tables can be answered too. */
  readonly perHand?: PerHand<Answer>;
}

/** Each cell is a number, a boolean or a few plain words, and needs no quotes. A row may lack one. */
export interface Listing {
  readonly columns: readonly string[];
  readonly rows: readonly object[];
  readonly warnings: readonly string[];
}

export interface PerHand<Answer> {
  /** How many cards a hand has with the default options, where that is fixed. */
  readonly size?: number;
  /** Contests write `1 10 4 5 12` for a count and one hand. For any other query that is a card too many. */
  readonly mayCountOnOneLine?: boolean;
  /** Checks the options once, for all the rows of a file. */
  prepare(options: unknown): Prepared<Answer>;
  /** The answer in one word, for a file of lines. */
  brief(answer: Answer): string;
}

/** A query with its options settled. */
export interface Prepared<Answer = object> {
  readonly codec: Codec;
  /** How many cards a hand has, where the options set that. */
  readonly size?: number;
  /** Rows with equal answers may share one object, whose text is then written once. */
  readonly answer: (cards: Hand) => Answer;
  /** Only what `brief` and the warnings need, where that is much less work. */
  readonly answerBriefly?: (cards: Hand) => Partial<Answer>;
  /** The headings that a table gains. */
  readonly columns: readonly string[];
  /** The answer by column, where the columns are not simply its fields. */
  flatten?(answer: Answer): object;
}
