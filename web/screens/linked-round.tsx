// A round that a link brought. It changes nothing until the person takes it.
import type { VNode } from 'preact';
import { readSeats, settle } from '../logic/deal.ts';
import { hasUnsavedCorrection, isUntouched, placeOfLink, type Action } from '../logic/evening.ts';
import { NO_ROUND } from '../logic/link.ts';
import { fromLink } from '../logic/linked-round.ts';
import { Minis } from '../parts/cards.tsx';
import { usePage } from '../parts/context.ts';
import { Button, Panel } from '../parts/controls.tsx';
import { Net } from '../parts/net.tsx';
import { amount } from '../words/figures.ts';
import { nameOfRules } from '../words/phrases.ts';

export function LinkedRoundPanel(): VNode {
  const { state, update, dropBorrowed, ledger, words } = usePage();
  const { evening } = ledger;
  const { rules, table, banker, bid } = state;
  const { deal } = fromLink(state, evening.people);
  const [read, standing, place] = [readSeats(deal, rules), settle(deal, rules), placeOfLink(evening, state)];
  const names = table.map(({ name }, at) => name.trim() || words.table.seat(at));
  const strangers = names.filter((_, at) => !evening.people.some(({ id }) => id === deal.seats[at]!.person));

  const close = (action?: Action): void => {
    if (action && action.do !== 'add-link' && hasUnsavedCorrection(evening) && !confirm(words.table.confirmDrop))
      return;
    if (action) ledger.act(action);
    // A round that goes on the table is still to be settled, under the link's rules.
    if (action?.do === 'seat-link') update(NO_ROUND);
    else dropBorrowed();
  };
  const offer = (label: string, action: Action): VNode => (
    <Button kind="button primary" onClick={() => close(action)}>
      {label}
    </Button>
  );
  const isSettled = standing.is === 'settled';
  const warning = isSettled ? strangers.length > 0 && words.link.strangers(strangers) : words.link.replaces;
  return (
    <Panel title={words.link.round} kind="linked">
      <p class="note">
        {nameOfRules(rules, words)} · {words.table.banked(names[banker]!, bid)}
      </p>
      {place !== undefined && (
        <p role="status">
          <b>{place === 'next' ? words.link.isOnTable : words.link.isRound(place)}</b>
        </p>
      )}
      {place === undefined && !isSettled && <p>{words.link.unfinished}</p>}
      {place === undefined && !isUntouched(evening) && warning && <p>{warning}</p>}
      <div class="actions">
        {typeof place === 'number' &&
          offer(words.table.correct(place), { do: 'correct', round: evening.rounds[place - 1]!.id })}
        {place === undefined &&
          (isSettled
            ? offer(words.table.add, { do: 'add-link', round: state, rules })
            : offer(words.link.seat, { do: 'seat-link', round: state }))}
        <Button onClick={() => close()}>{words.link.close}</Button>
      </div>
      <ul class="ledger logged-round">
        {table.map(({ stake }, at) => (
          <li>
            <span>
              <b class="name">{names[at]}</b>
              <Minis cards={read[at]!.cards} />
              <span class="nets">
                {isSettled && `${words.typeName(standing.types[at]!)} · `}
                {at === banker ? words.table.banker : `${words.table.stake} ${amount(stake)}`}
              </span>
            </span>
            {isSettled && <Net value={standing.payments[at]!.net} />}
          </li>
        ))}
      </ul>
    </Panel>
  );
}
