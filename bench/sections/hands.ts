import assert from 'node:assert/strict';
import { timeCalls, type Calls } from '../library.ts';
import { againstOther, figure, heading, show, target } from '../report.ts';

/** Each may take at most this many times as long as a preset. */
const VARIANTS = [
  ['house rules', 1.5],
  ['two wild jokers', 2],
] as const;

export async function hands(other: string | undefined): Promise<void> {
  heading('evaluateHand on suited text');
  const [preset, ...variants] = await timeCalls([['preset'], ...VARIANTS.map(([kind]) => [kind] as const)]);
  // These house rules change what a type pays, and not the type.
  assert.deepEqual(variants[0]!.answers, preset!.answers);
  figure('a preset', `${show(preset!.ms * 1000)} µs`);
  variants.forEach(({ ms }, at) => {
    const [kind, most] = VARIANTS[at]!;
    const ratio = ms / preset!.ms;
    target(kind, `${show(ms * 1000)} µs, ${show(ratio)}x of that`, `${most}x`, ratio <= most);
  });

  heading('One call of the library');
  for (const [kind, name] of [
    ['preset', 'evaluateHand'],
    ['showdown', 'showdown with five seats'],
  ] as const) {
    const [ours, theirs] = (await timeCalls([[kind], ...(other ? [[kind, other] as const] : [])])) as [Calls, Calls?];
    figure(name, `${show(ours.ms * 1000)} µs`);
    if (!theirs) continue;
    assert.deepEqual(ours.answers, theirs.answers);
    againstOther(name, ours.ms * 1000, theirs.ms * 1000, 'µs');
  }
}
