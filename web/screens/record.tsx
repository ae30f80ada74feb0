// One record of the log.
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { resolveRules } from '../../lib/for-page.ts';
import type { LogRecord } from '../logic/log.ts';
import { roundOf, type LoggedRound, type LoggedSeat } from '../logic/logged-round.ts';
import { Minis } from '../parts/cards.tsx';
import { usePage } from '../parts/context.ts';
import { Net } from '../parts/net.tsx';
import { amount, signed } from '../words/figures.ts';
import { describeRules, nameOfCard, nameOfRules } from '../words/phrases.ts';

export function RecordRow({ record, isOpen: startsOpen }: { record: LogRecord; isOpen: boolean }): VNode {
  const { words } = usePage();
  const [isOpen, setOpen] = useState(startsOpen);
  const { at, query, source, caller, ref, error } = record;
  // The browser's own form of the language, if it has one, says whether the day or the month comes first.
  const locales = [...navigator.languages.filter((tag) => tag.startsWith(words.tag.slice(0, 2))), words.tag];
  const facts = [new Date(at).toLocaleString(locales), caller ?? words.log.sources[source], ref];
  return (
    <details class="record" open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <span>
          <b>{words.log.queryName(query)}</b> {error && <span class="loss">{words.log.refused}</span>}
          <small>{facts.filter(Boolean).join(' · ')}</small>
        </span>
      </summary>
      {isOpen && <RecordBody record={record} />}
    </details>
  );
}

function RecordBody({ record }: { record: LogRecord }): VNode {
  const words = usePage().words.log;
  const { id, request, answer, error, durationMs } = record;
  const round = roundOf(record);
  const asText = (value: unknown): string => (typeof value === 'string' ? value : JSON.stringify(value, null, 2));
  return (
    <>
      {round && <RoundView round={round} />}
      <p class="note">
        {id} · {words.took(durationMs)}
      </p>
      <details open={!round}>
        <summary>{words.asLogged}</summary>
        <h3>{words.request}</h3>
        <pre>{asText(request)}</pre>
        <h3>{error ? words.refused : words.answer}</h3>
        <pre>{asText(error ?? answer)}</pre>
      </details>
    </>
  );
}

function RoundView({ round: { rules, bid, seats, commission } }: { round: LoggedRound }): VNode {
  const { words } = usePage();
  const terms = [nameOfRules(rules, words), bid !== undefined && `${words.linkParts.bid} ${bid}`];
  return (
    <>
      <p class="note">{terms.filter(Boolean).join(' · ')}</p>
      <p class="note">
        {describeRules(
          resolveRules(rules),
          words,
          seats.some(({ balanceAfter }) => balanceAfter !== undefined),
        ).join(' · ')}
      </p>
      <ul class="ledger logged-round">
        {seats.map((seat) => (
          <SeatView seat={seat} />
        ))}
        {commission > 0 && (
          <li>
            <span>{words.table.house}</span> <Net value={commission} />
          </li>
        )}
      </ul>
    </>
  );
}

function SeatView({ seat }: { seat: LoggedSeat }): VNode {
  const { words } = usePage();
  const { role, number, id, groups = [], type, multiplier, result, decidedBy, tieBrokenBy } = seat;
  const { stake, bets = [], owed, commission, withheld, net, balanceAfter } = seat;
  const standIns = groups
    .flat()
    .map(({ card, countsAs }) => countsAs && words.countsAs(nameOfCard(card, words), nameOfCard(countsAs, words)));
  const facts = [
    type && `${words.typeName(type)} ×${multiplier!}`,
    ...standIns,
    result && words.log.verdict(result, tieBrokenBy ?? decidedBy!),
    stake !== undefined && `${words.table.stake} ${amount(stake)}`,
    ...bets.map((bet) => words.setting(words.log.bet(amount(bet.stake), bet), signed(bet.owed))),
    owed !== undefined && owed !== net && words.log.owed(signed(owed)),
    commission && words.log.commission(amount(commission)),
    withheld && words.log.withheld(amount(withheld)),
    balanceAfter !== undefined && words.log.balance(amount(balanceAfter)),
  ];
  return (
    <li>
      <span>
        <b>{words.log.roles[role](number)}</b> {id}
        <span class="split">
          {groups.map((group) => (
            <Minis cards={group.map(({ card }) => card)} />
          ))}
        </span>
        <span class="nets">{facts.filter(Boolean).join(' · ')}</span>
      </span>
      {net !== undefined && <Net value={net} />}
    </li>
  );
}
