// The search of the log. It outlives a look at another screen, but not a visit to another site.
import { useRef, useState } from 'preact/hooks';
import { list, NO_FILTERS, search, type Filters, type LogFailure, type LogPage } from '../logic/log.ts';
import { useWindowEvent } from './window-event.ts';

interface Held {
  readonly key: string;
  readonly filters: Filters;
  readonly found?: LogPage | undefined;
  /** The filters that found it. */
  readonly asked?: Filters;
  readonly status?: LogFailure | 'busy' | undefined;
}

export interface LogSearch extends Held {
  readonly edit: (changes: Partial<Pick<Held, 'key' | 'filters' | 'status'>>) => void;
  readonly start: () => void;
  /** Undefined once a filter has changed, since the cursor holds the old ones. */
  readonly lookFurther: (() => void) | undefined;
}

const BLANK: Held = { key: '', filters: NO_FILTERS };

export function useLogSearch(): LogSearch {
  const [held, setHeld] = useState(BLANK);
  const edit = (changes: Partial<Held>): void => setHeld((before) => ({ ...before, ...changes }));
  const awaited = useRef<unknown>(undefined);

  // A browser keeps the whole page in memory for Back, with whatever it then holds.
  useWindowEvent('pagehide', () => {
    awaited.current = undefined;
    setHeld(BLANK);
  });

  const show = async (reply: Promise<LogPage | LogFailure>, earlier?: LogPage): Promise<void> => {
    awaited.current = reply;
    edit({ status: 'busy', found: earlier, asked: held.filters });
    const page = await reply;
    if (awaited.current !== reply) return;
    if (typeof page === 'string') edit({ status: page });
    else edit({ status: undefined, found: { ...page, items: [...(earlier?.items ?? []), ...page.items] } });
  };
  const connection = { pagePath: location.pathname, key: held.key };
  return {
    ...held,
    edit,
    start: () => void show(search(connection, held.filters)),
    lookFurther:
      JSON.stringify(held.asked) === JSON.stringify(held.filters)
        ? () => void show(list(connection, { cursor: held.found!.cursor! }), held.found)
        : undefined,
  };
}
