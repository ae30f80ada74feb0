import type { VNode } from 'preact';
import { LOGGED_NAMES } from '../../lib/for-page.ts';
import type { LogSearch } from '../browser/log-search.ts';
import type { Filters } from '../logic/log.ts';
import { usePage } from '../parts/context.ts';
import { Button, Panel } from '../parts/controls.tsx';
import { Notice, useInView } from '../parts/notices.tsx';
import { RecordRow } from './record.tsx';

export function LogScreen({ search }: { search: LogSearch }): VNode {
  const words = usePage().words.log;
  const { key, filters, status, edit } = search;
  const filter = (name: keyof Filters): { value: string; disabled: boolean; onInput: (event: Event) => void } => ({
    value: filters[name],
    disabled: name !== 'id' && filters.id.trim() !== '',
    onInput: ({ currentTarget }) =>
      edit({ filters: { ...filters, [name]: (currentTarget as HTMLInputElement).value } }),
  });
  const submit = (event: Event): void => {
    event.preventDefault();
    search.start();
  };

  return (
    <>
      <Panel title={words.title}>
        <form class="search" noValidate onSubmit={submit}>
          <label class="wide">
            {words.key}
            <input
              type="password"
              autocomplete="off"
              value={key}
              onInput={(event) => edit({ key: event.currentTarget.value })}
            />
          </label>
          <p class="note wide">{words.keyNote}</p>
          {(['ref', 'id', 'caller'] as const).map((name) => (
            <label>
              {words[name]}
              <input type="text" autocomplete="off" autocapitalize="none" {...filter(name)} />
            </label>
          ))}
          <label>
            {words.query}
            <select {...filter('query')}>
              <option value="">{words.anyQuery}</option>
              {LOGGED_NAMES.map((name) => (
                <option value={name}>{words.queryName(name)}</option>
              ))}
            </select>
          </label>
          {(['from', 'to'] as const).map((name) => (
            <label class="wide">
              {words[name]}
              <input type="datetime-local" autocomplete="off" max="9999-12-31T23:59" {...filter(name)} />
            </label>
          ))}
          <button type="submit" class="button primary wide" disabled={status === 'busy'}>
            {words.search}
          </button>
        </form>
      </Panel>
      <Findings search={search} />
    </>
  );
}

function Findings({ search: { found, status, lookFurther } }: { search: LogSearch }): VNode {
  const { words } = usePage();
  // On a phone the records start below the screen.
  const start = useInView<HTMLDivElement>(found ? 'found' : status === 'busy');
  return (
    <div class="results findings">
      <div class="landmark" ref={start} />
      {found && (
        <Panel title={words.log.records}>
          {found.items.length === 0 && <p role="status">{found.cursor ? words.log.noneYet : words.log.none}</p>}
          {found.items.map((record) => (
            <RecordRow key={record.id} record={record} isOpen={found.items.length === 1} />
          ))}
          {found.cursor && <Button onClick={status !== 'busy' && lookFurther}>{words.log.more}</Button>}
        </Panel>
      )}
      {status === 'busy' ? (
        <p class="working" role="status">
          {words.log.searching}
        </p>
      ) : (
        status && <Notice>{words.log.failures[status]}</Notice>
      )}
    </div>
  );
}
