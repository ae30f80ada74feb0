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
  const { key, filters, edit } = search;
  const filter = (name: keyof Filters): { value: string; disabled: boolean; onInput: (event: Event) => void } => ({
    value: filters[name],
    disabled: name !== 'id' && filters.id.trim() !== '',
    onInput: ({ currentTarget }) =>
      edit({ filters: { ...filters, [name]: (currentTarget as HTMLInputElement).value } }),
  });
  const submit = (event: Event): void => {
    event.preventDefault();
    // Half a date has no value, and would pass for none.
    if ((event.currentTarget as HTMLFormElement).checkValidity()) search.start();
    else edit({ status: 'date' });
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
            <>
              <label>
                {words[name]}
                <input type="date" autocomplete="off" max="9999-12-31" {...filter(name)} />
              </label>
              <label>
                <span class="unseen">{words[name]} </span>
                {words.time}
                <input type="time" autocomplete="off" {...filter(`${name}Time`)} />
              </label>
            </>
          ))}
          <button type="submit" class="button primary wide">
            {words.search}
          </button>
        </form>
      </Panel>
      <Findings search={search} />
    </>
  );
}

function Findings({ search: { found, status, lookFurther, start: searchAgain } }: { search: LogSearch }): VNode {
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
          {found.cursor && (
            <Button onClick={lookFurther ?? searchAgain}>{lookFurther ? words.log.more : words.log.again}</Button>
          )}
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
