import type { RuleSet } from '../../niuniu/rules.ts';
import { expectationQuery } from '../../queries/expectation.ts';
import { handQuery } from '../../queries/hand.ts';
import { potQuery } from '../../queries/pot.ts';
import type { Query } from '../../queries/query.ts';
import { gameOf } from '../../queries/rule-set.ts';
import { showdownQuery } from '../../queries/showdown.ts';
import { straightQuery } from '../../queries/straight.ts';
import type { AceRule } from '../../straight/ladder.ts';
import { expectationKey, keyedCellWriter, straightKey, type AddedCells, type CellWriter } from './answer-cells.ts';
import { makeExpectationScanner } from './expectation.ts';
import { handCellWriter } from './hand.ts';
import { makeRoundWriter } from './round.ts';
import type { MakeScanner } from './scanner.ts';
import { makeStraightScanner } from './straight.ts';

/** A query may have one for each form of file. */
export interface FastPaths {
  readonly makeLineScanner?: MakeScanner;
  readonly makeCellWriter?: ((cells: AddedCells) => CellWriter) | undefined;
  /** The JSON of an answer, without its braces. */
  readonly writeFields?: ((answer: object) => string) | undefined;
}

type Options = Readonly<Record<string, unknown>>;

interface FastQuery {
  readonly query: Query;
  /** Any other option, even one that is added later, sends the file down the general path. */
  readonly understands: readonly string[];
  make(options: Options): FastPaths;
}

const FAST_QUERIES: readonly FastQuery[] = [
  {
    query: expectationQuery,
    understands: [],
    make: () => ({
      makeLineScanner: makeExpectationScanner,
      makeCellWriter: (cells) => keyedCellWriter(expectationKey, cells),
    }),
  },
  {
    query: straightQuery,
    understands: ['ace'],
    make: ({ ace = 'low' }: { ace?: AceRule }) => ({
      makeLineScanner: (input, output) => makeStraightScanner(ace, input, output),
      makeCellWriter: (cells) => keyedCellWriter(straightKey(ace), cells),
    }),
  },
  {
    query: handQuery,
    understands: ['rules'],
    make({ rules = 'classic' }: { rules?: RuleSet }) {
      const game = gameOf(rules);
      // Only the general path takes an answer's warnings to the summary.
      return game.warnings.length > 0 ? {} : { makeCellWriter: (cells) => handCellWriter(game, cells) };
    },
  },
  ...[showdownQuery, potQuery].map((query) => ({
    query,
    understands: ['rules', 'cardIds', 'bid'],
    make: () => ({ writeFields: makeRoundWriter() as FastPaths['writeFields'] }),
  })),
];

/** `options` have been checked. A query needs no fast path to work. */
export function fastPathsFor(query: Query, options: Options): FastPaths {
  const given = Object.keys(options);
  const fast = FAST_QUERIES.find(
    (known) => known.query === query && given.every((name) => known.understands.includes(name)),
  );
  return fast?.make(options) ?? {};
}
