// Timing calls to the library, each kind in a process of its own.
import { inTurns, libraryOf, node, program, resultOf, type CommandLine } from './measure.ts';
import type { Kind } from './programs/calls.ts';

export interface FirstCall<Answer = unknown> {
  readonly firstMs: number;
  readonly answer: Answer;
}

export interface Calls {
  readonly ms: number;
  readonly answers: readonly unknown[];
}

/** A program that prints a `FirstCall`. */
export function firstCall(name: string, args: readonly unknown[], root?: string): CommandLine {
  return node(program('first-call'), libraryOf(root), name, JSON.stringify(args));
}

export function firstTimes(rounds: number, lines: readonly CommandLine[]): Promise<number[]> {
  return inTurns(
    rounds,
    lines.map((line) => async () => (await resultOf<FirstCall>(line)).firstMs),
  );
}

/** The slowest first call among these lists of arguments, and its arguments. */
export async function slowestFirstCall(
  name: string,
  lists: readonly unknown[][],
  rounds: number,
): Promise<[number, string]> {
  const times = await firstTimes(
    rounds,
    lists.map((args) => firstCall(name, args)),
  );
  const slowest = Math.max(...times);
  return [slowest, JSON.stringify(lists[times.indexOf(slowest)])];
}

export async function timeCalls(contenders: readonly (readonly [kind: Kind, root?: string])[]): Promise<Calls[]> {
  const timer = program('calls');
  const answers: Calls['answers'][] = [];
  const times = await inTurns(
    5,
    contenders.map(([kind, root], at) => async () => {
      const calls = await resultOf<Calls>(node(timer, libraryOf(root), kind));
      answers[at] = calls.answers;
      return calls.ms;
    }),
    // A slow spell of a shared machine can double the time of a whole process, so each is held to its best.
    (all) => Math.min(...all),
  );
  return times.map((ms, at) => ({ ms, answers: answers[at]! }));
}
