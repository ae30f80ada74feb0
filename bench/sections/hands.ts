import assert from 'node:assert/strict';
import { timeCalls, type Calls } from '../library.ts';
import { againstOther, figure, heading, show, target } from '../report.ts';

const VARIANTS = ['house rules', 'two wild jokers'] as const;

export async function hands(other: string | undefined): Promise<void> {
  heading('evaluateHand on suited text');
  const [preset, ...variants] = await timeCalls([['preset'], ...VARIANTS.map((kind) => [kind] as const)]);
  // These house rules change what a type pays, and not the type.
  assert.deepEqual(variants[0]!.answers, preset!.answers);
  figure('a preset', `${show(preset!.ms * 1000)} µs`);
  variants.forEach(({ ms }, at) => {
    const ratio = ms / preset!.ms;
    target(VARIANTS[at]!, `${show(ms * 1000)} µs, ${show(ratio)}x of that`, '2x', ratio <= 2);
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
