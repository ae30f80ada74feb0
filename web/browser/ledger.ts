// The evening, kept in step with the browser's storage, and so with other tabs.
import { useEffect, useState } from 'preact/hooks';
import { applyAction, NEW_EVENING, newsOf, type Action, type Evening, type News } from '../logic/evening.ts';
import { readEvening, writeEvening } from '../logic/stored-evening.ts';
import { advance, startAt, undo, type Timeline } from '../logic/timeline.ts';
import { load, store } from './storage.ts';
import { useWindowEvent } from './window-event.ts';

export interface Ledger {
  readonly evening: Evening;
  /** What is stored but `unreadable` is left as it is, until the user starts a new evening. */
  readonly storage: 'kept' | 'refused' | 'unreadable';
  /** Of the last action. */
  readonly news: News | undefined;
  /** Actions in a row from one text `box` are undone together. */
  readonly act: (action: Action, box?: string) => void;
  readonly undo: (() => void) | undefined;
}

interface Held extends Pick<Ledger, 'storage'> {
  readonly timeline: Timeline<Evening>;
  /** As this tab last read or wrote it. */
  readonly text: string | null;
  readonly news?: News | undefined;
}

const NEWS_MS = 8000;

function open(): Held {
  const text = load('bullrun.evening');
  const evening = readEvening(text);
  return { text, timeline: startAt(evening ?? NEW_EVENING), storage: evening ? 'kept' : 'unreadable' };
}

export function useLedger(): Ledger {
  const [held, setHeld] = useState(open);
  const { timeline, storage } = held;

  const follow = (): void => {
    if (load('bullrun.evening') !== held.text) setHeld(open());
  };
  useWindowEvent('storage', follow);
  // A page that Back restores has missed those events.
  useWindowEvent('pageshow', follow);

  useEffect(() => {
    const timer = held.news && setTimeout(() => setHeld((now) => ({ ...now, news: undefined })), NEWS_MS);
    return () => clearTimeout(timer);
  }, [held.news]);

  const keep = (next: Timeline<Evening>, news?: News, mayStore = storage !== 'unreadable'): void => {
    const text = writeEvening(next.now);
    if (mayStore && store('bullrun.evening', text)) setHeld({ timeline: next, news, text, storage: 'kept' });
    else setHeld({ ...held, timeline: next, news, storage: mayStore ? 'refused' : storage });
  };
  return {
    evening: timeline.now,
    storage,
    news: held.news,
    act(action, box) {
      const next = advance(timeline, applyAction(timeline.now, action), box);
      if (action.do === 'start-again') keep(next, undefined, true);
      else keep(next, newsOf(timeline.now, action, next.now));
    },
    undo: timeline.past.length > 0 ? () => keep(undo(timeline)) : undefined,
  };
}
