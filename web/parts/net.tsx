import type { VNode } from 'preact';
import { signed } from '../words/figures.ts';

export function Net({ value }: { value: number }): VNode {
  return <b class={`net ${value < 0 ? 'loss' : 'gain'}`}>{signed(value)}</b>;
}
