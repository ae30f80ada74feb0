// The page's state, kept in step with its address.
import { useLayoutEffect, useState } from 'preact/hooks';
import { readLink, settingsOf, writeLink, type State } from '../logic/link.ts';
import { advance, startAt, undo, type Timeline } from '../logic/timeline.ts';
import type { Words } from '../words/english.ts';
import { load, store } from './storage.ts';
import { useWindowEvent } from './window-event.ts';

export type HandField = 'cards' | 'run';

export interface Address {
  readonly state: State;
  /** The parts of the link that could not be read. */
  readonly damage: readonly string[];
  /** Adds a step to the browser's history. */
  readonly update: (changes: Partial<State>) => void;
  /** Adds none. */
  readonly replace: (changes: Partial<State>, damage?: readonly string[]) => void;
  /** Letters that are typed in a row are one step, for Back and for Undo. */
  readonly type: (field: HandField, text: string) => void;
  /** Undefined when that hand has nothing to undo. */
  readonly undoOf: (field: HandField) => (() => void) | undefined;
}

interface Held extends Pick<Address, 'state' | 'damage'> {
  readonly hands: Readonly<Record<HandField, Timeline<string>>>;
}

function readAddress(words: Words): Pick<Address, 'state' | 'damage'> {
  const { state, damage } = readLink(location.hash || (load('bullrun.settings') ?? ''));
  return { state: { ...state, cards: words.spell(state.cards), run: words.spell(state.run) }, damage };
}

function writeAddress(state: State, isNewStep: boolean): void {
  try {
    history[isNewStep ? 'pushState' : 'replaceState'](null, '', writeLink(state));
  } catch {
    // Safari allows only so many changes in a short time. The next one catches up.
  }
}

export function useAddress(words: Words): Address {
  const [held, setHeld] = useState((): Held => {
    const { state, damage } = readAddress(words);
    if (location.hash === '') writeAddress(state, false);
    return { state, damage, hands: { cards: startAt(state.cards), run: startAt(state.run) } };
  });
  const { state, damage, hands } = held;

  const hold = (next: State, nextDamage: readonly string[] = [], box?: HandField): void => {
    const [cards, run] = [advance(hands.cards, next.cards, box), advance(hands.run, next.run, box)];
    setHeld({ state: next, damage: nextDamage, hands: { cards, run } });
  };
  useWindowEvent('popstate', () => {
    const read = readAddress(words);
    hold(read.state, read.damage);
  });
  const settings = writeLink(settingsOf(state));
  useLayoutEffect(() => void store('bullrun.settings', settings), [settings]);

  const go = (changes: Partial<State>, isNewStep: boolean): State => {
    const next = { ...state, ...changes };
    writeAddress(next, isNewStep && writeLink(next) !== writeLink(state));
    return next;
  };
  return {
    state,
    damage,
    update: (changes) => hold(go(changes, true)),
    replace: (changes, stillDamaged) => hold(go(changes, false), stillDamaged),
    type: (field, text) => hold(go({ [field]: text }, hands[field].box === undefined), [], field),
    undoOf(field) {
      if (hands[field].past.length === 0) return undefined;
      const before = undo(hands[field]);
      return () =>
        setHeld({ state: go({ [field]: before.now }, true), damage: [], hands: { ...hands, [field]: before } });
    },
  };
}
