// Below the table: the totals, who pays whom, and the rounds.
import type { VNode } from 'preact';
import { isBlank } from '../logic/deal-actions.ts';
import { hasUnsavedCorrection, type Round } from '../logic/evening.ts';
import { toLink } from '../logic/linked-round.ts';
import { squareUp, totalsOf, type Party } from '../logic/totals.ts';
import { usePage } from '../parts/context.ts';
import { Button, IconButton, Panel } from '../parts/controls.tsx';
import { CopyButton, urlOf } from '../parts/copy-button.tsx';
import { Net } from '../parts/net.tsx';
import { UndoButton } from '../parts/pad.tsx';
import { amount, signed } from '../words/figures.ts';
import { nameOfParty } from '../words/phrases.ts';
import type { RoundInHand } from './seat.tsx';

export function EveningPanels({ round }: { round: RoundInHand }): VNode {
  const { state, ledger, words } = usePage();
  const { evening, act } = ledger;
  const { rounds } = evening;
  const nameOf = (party: Party): string => nameOfParty(party, evening, words);
  const totals = totalsOf(rounds);
  const payments = squareUp(totals).map(
    (each) => [words.table.pays(nameOf(each.from), nameOf(each.to)), amount(each.amount)] as const,
  );
  const title = words.table.evening(rounds.length);
  const pending = evening.correction
    ? hasUnsavedCorrection(evening) && words.table.notSaved
    : !isBlank(round.deal) && words.table.notAdded;
  const lines = payments.length > 0 ? payments.map((line) => line.join(' ')) : [words.table.allSquare];
  const forChat = [title, ...lines, ...(pending ? [pending] : [])];
  const linked = toLink(round.deal, evening.people);
  const canStartAgain = rounds.length > 0 || ledger.storage === 'unreadable';

  return (
    <div class="results">
      <Panel title={title}>
        {rounds.length === 0 && <p class="note">{words.table.intro}</p>}
        <ul class="ledger totals">
          {totals.map(({ party, amount: total }) => (
            <li>
              <span class="name">{nameOf(party)}</span> <Net value={total} />
            </li>
          ))}
        </ul>
      </Panel>
      {rounds.length > 0 && (
        <Panel title={words.table.payments}>
          {payments.length === 0 && <p>{words.table.allSquare}</p>}
          <ul class="ledger payments">
            {payments.map(([who, paid]) => (
              <li>
                <span class="name">{who}</span> <b>{paid}</b>
              </li>
            ))}
          </ul>
          {pending && <p class="notice">{pending}</p>}
          <div class="actions">
            <CopyButton label={words.table.copy} text={forChat.join('\n')} />
          </div>
        </Panel>
      )}
      <Panel title={words.table.rounds} tools={<UndoButton kind="button" onClick={ledger.undo} />}>
        <ol class="ledger rounds">
          {rounds.map((each, at) => <RoundRow key={each.id} round={each} number={at + 1} />).reverse()}
        </ol>
        <div class="actions">
          <Button onClick={canStartAgain && (() => confirm(words.table.confirmReset) && act({ do: 'start-again' }))}>
            {words.table.reset}
          </Button>
          {linked && (
            <CopyButton label={words.table.copyLink} text={urlOf({ ...state, ...linked, rules: round.rules })} />
          )}
        </div>
        {ledger.news?.is === 'removed' && <p class="notice">{words.table.removed(ledger.news.number)}</p>}
      </Panel>
    </div>
  );
}

function RoundRow({ round: { id, deal, rules, nets, commission }, number }: { round: Round; number: number }): VNode {
  const { ledger, words } = usePage();
  const { evening, act } = ledger;
  const names = deal.seats.map(({ person }) => nameOfParty(person, evening, words));
  const amounts = names.map((name, place) => `${name} ${signed(nets[place]!)}`.replaceAll(' ', '\u00a0'));
  if (commission > 0) amounts.push(`${words.table.house}\u00a0${signed(commission)}`);
  const correct = (): void => {
    const dropsOne = evening.correction?.id !== id && hasUnsavedCorrection(evening);
    if (!dropsOne || confirm(words.table.confirmDrop)) act({ do: 'correct', round: id });
  };
  return (
    <li aria-current={evening.correction?.id === id}>
      <span>
        <b>{words.table.roundNumber(number)}</b>{' '}
        {rules && <small class="name">{words.table.banked(names[deal.banker]!, deal.bid)}</small>}
        <span class="nets name">{amounts.join(' · ')}</span>
      </span>
      <span class="stepper">
        <IconButton icon="edit" label={words.table.correct(number)} onClick={correct} />
        <IconButton icon="remove" label={words.table.remove(number)} onClick={() => act({ do: 'remove', round: id })} />
      </span>
    </li>
  );
}
