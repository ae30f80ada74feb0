import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useErrorBoundary, useLayoutEffect, useState } from 'preact/hooks';
import { useAddress } from './browser/address.ts';
import { useLedger } from './browser/ledger.ts';
import { useLogSearch } from './browser/log-search.ts';
import { load, store } from './browser/storage.ts';
import { useAnswer, type Queues } from './browser/workers.ts';
import { biddingOf, exampleHand } from './logic/advice.ts';
import { bringsRound, isField, NO_ROUND, SCREENS, START, writeLink, type State } from './logic/link.ts';
import { PageContext, usePage } from './parts/context.ts';
import { Button } from './parts/controls.tsx';
import { Icon } from './parts/icons.tsx';
import { Notice } from './parts/notices.tsx';
import { LogScreen } from './screens/log.tsx';
import { NiuNiuScreen } from './screens/niuniu.tsx';
import { RulesScreen } from './screens/rules.tsx';
import { StraightScreen } from './screens/straight.tsx';
import { TableScreen } from './screens/table.tsx';
import { CHINESE } from './words/chinese.ts';
import { ENGLISH } from './words/english.ts';
import { nameOfRules } from './words/phrases.ts';

export function App({ queues }: { queues: Queues }): VNode {
  const [language, setLanguage] = useState(
    () => load('bullrun.language') ?? navigator.languages.find((tag) => /^(en|zh)/i.test(tag)),
  );
  const words = language?.toLowerCase().startsWith('zh') ? CHINESE : ENGLISH;
  const address = useAddress(words);
  const { state, damage } = address;
  // These are here and not in their screens, so that they outlive a look at another one.
  const ledger = useLedger();
  const logSearch = useLogSearch();
  const hasLog = location.protocol.startsWith('http');

  // The game is solved while the first cards are being tapped.
  useAnswer(queues, { name: 'advice', cards: exampleHand(state.sees), options: biddingOf(state) });
  useLayoutEffect(() => {
    if (state.screen !== 'table' || !bringsRound(state)) return;
    ledger.act({ do: 'open-link', round: state, rules: state.rules });
    address.replace(NO_ROUND, damage);
  }, [state]);
  useEffect(() => {
    document.documentElement.lang = words.tag;
    document.title = words.title;
  }, [words]);
  useLayoutEffect(() => scrollTo(0, 0), [state.screen]);

  const switchLanguage = (): void => {
    store('bullrun.language', words.otherLanguage.tag);
    setLanguage(words.otherLanguage.tag);
  };
  const screens = {
    niuniu: <NiuNiuScreen />,
    straight: <StraightScreen />,
    table: <TableScreen />,
    rules: <RulesScreen />,
    log: hasLog ? <LogScreen search={logSearch} /> : <Notice>{words.log.needsStack}</Notice>,
  };
  return (
    <PageContext.Provider value={{ ...address, ledger, words, queues }}>
      <header class="top">
        <span class="brand">
          <span class="seal" aria-hidden="true">
            牛
          </span>
          Bullrun
        </span>
        <nav aria-label={words.menu}>
          {SCREENS.filter((screen) => hasLog || screen !== 'log').map((screen) => (
            <ScreenLink key={screen} screen={screen} isTab>
              <Icon name={screen} />
              {words.screens[screen]}
            </ScreenLink>
          ))}
        </nav>
        <ScreenLink screen="rules">
          <span class="unseen">{words.rules.current}</span>
          {nameOfRules(state.rules, words)}
        </ScreenLink>
        <button type="button" class="chip" lang={words.otherLanguage.tag} onClick={switchLanguage}>
          {words.otherLanguage.name}
        </button>
      </header>
      <main class={`screen-${state.screen}`}>
        <h1 class="unseen">{words.screens[state.screen]}</h1>
        {damage.length > 0 && (
          <Notice>
            {words.damaged(
              damage.slice(0, 3).map((name) => (isField(name) ? words.linkParts[name] : name.slice(0, 40))),
            )}
            <Button onClick={() => address.replace({})}>{words.dismiss}</Button>
          </Notice>
        )}
        <FaultBoundary key={state.screen}>{screens[state.screen]}</FaultBoundary>
      </main>
    </PageContext.Provider>
  );
}

/** Without it, a fault while drawing would leave the figures of an earlier hand on the screen. */
function FaultBoundary({ children }: { children: ComponentChildren }): VNode {
  const { state, update, words } = usePage();
  const [fault, retry] = useErrorBoundary((error) => console.error(error)) as [unknown, () => void];
  useLayoutEffect(() => {
    if (fault) retry();
  }, [state]);
  if (!fault) return <>{children}</>;
  return (
    <Notice>
      {words.refusals.fault}
      <Button onClick={() => update({ cards: START.cards, run: START.run })}>{words.tryAgain}</Button>
    </Notice>
  );
}

interface ScreenLinkProps {
  readonly screen: State['screen'];
  readonly isTab?: boolean;
  readonly children: ComponentChildren;
}

function ScreenLink({ screen, isTab, children }: ScreenLinkProps): VNode {
  const { state } = usePage();
  return (
    <a
      class={isTab ? 'tab' : 'chip'}
      href={writeLink({ ...state, screen })}
      aria-current={isTab && screen === state.screen ? 'page' : undefined}
    >
      {children}
    </a>
  );
}
