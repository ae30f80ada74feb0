import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { resolveRules } from '../../lib/for-page.ts';
import { readSeats, settle } from '../logic/deal.ts';
import { dealOf } from '../logic/evening.ts';
import { areSameRules } from '../logic/house.ts';
import { RANGES } from '../logic/numbers.ts';
import { usePage } from '../parts/context.ts';
import { Button, Stepper } from '../parts/controls.tsx';
import { Notice } from '../parts/notices.tsx';
import { nameOfParty, nameOfRules } from '../words/phrases.ts';
import { EveningPanels } from './evening.tsx';
import { SeatRow, type RoundInHand } from './seat.tsx';
import { TablePad } from './table-pad.tsx';

export function TableScreen(): VNode {
  const { state, ledger, words } = usePage();
  const { evening, act } = ledger;
  const deal = dealOf(evening);
  const rules = evening.correction?.rules ?? state.rules;
  const read = readSeats(deal, rules);
  const names = deal.seats.map(({ person }) => nameOfParty(person, evening, words));

  // A seat that was tapped takes the next key, and otherwise the first that has no hand yet.
  const [tapped, choose] = useState<number>();
  const chosen = deal.seats.findIndex(({ person }) => person === tapped);
  const hasRoom = chosen >= 0 && (evening.entry === 'types' || deal.seats[chosen]!.type || !read[chosen]!.isEntered);
  const active = hasRoom ? chosen : read.findIndex(({ isEntered }) => !isEntered);
  const round: RoundInHand = { deal, rules, read, names, standing: settle(deal, rules), active, choose };

  const away = evening.people.filter(({ id }) => !deal.seats.some(({ person }) => person === id));
  const hasSeat = deal.seats.length < RANGES.seats[1];
  return (
    <>
      <div class="play">
        <section class="felt" aria-label={words.table.round}>
          <RoundNotices />
          <ol class="seats">
            {deal.seats.map(({ person }, place) => (
              <SeatRow key={`${place}:${person}`} round={round} place={place} />
            ))}
          </ol>
          {resolveRules(rules).houseBanks && <p class="aside-on-felt">{words.table.houseBanks(names[deal.banker]!)}</p>}
          <div class="terms">
            <Stepper
              label={words.linkParts.bid}
              value={deal.bid}
              range={RANGES.bid}
              onChange={(bid) => act({ do: 'bid', bid })}
            />
            <Button kind="chip" onClick={hasSeat && (() => act({ do: 'join' }))}>
              {words.table.join}
            </Button>
            {away.map(({ id }) => (
              <Button kind="chip" onClick={hasSeat && (() => act({ do: 'join', person: id }))}>
                {words.table.rejoin(nameOfParty(id, evening, words))}
              </Button>
            ))}
          </div>
        </section>
        <TablePad round={round} />
      </div>
      <EveningPanels round={round} />
    </>
  );
}

/** What to know before a round is booked. */
function RoundNotices(): VNode {
  const { state, adopt, ledger, words } = usePage();
  const { correction, rounds } = ledger.evening;
  const number = rounds.findIndex(({ id }) => id === correction?.id) + 1;
  const earlier = (correction ?? rounds.at(-1))?.rules;
  const other = earlier && !areSameRules(earlier, state.rules) ? earlier : undefined;
  return (
    <>
      {ledger.storage !== 'kept' && <Notice>{words.table.storage[ledger.storage]}</Notice>}
      {correction && (
        <Notice key={correction.id}>
          <b>{words.table.correcting(number)}</b>
          {!correction.rules && words.table.termsUnknown}
          {other && words.table.playedUnder(nameOfRules(other, words))}
          {other && (
            <Button onClick={() => ledger.act({ do: 'correct-rules', rules: state.rules })}>
              {words.table.useRules(nameOfRules(state.rules, words))}
            </Button>
          )}
        </Notice>
      )}
      {!correction && other && (
        <Notice>
          {words.table.rulesChanged(nameOfRules(other, words))}
          <Button onClick={() => adopt({ rules: other })}>{words.table.useRules(nameOfRules(other, words))}</Button>
        </Notice>
      )}
    </>
  );
}
