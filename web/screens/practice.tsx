import type { ComponentChildren, VNode } from 'preact';
import { HAND_SIZE, likeliestBid, resolveRules } from '../../lib/for-page.ts';
import type { Practice, Turn } from '../browser/practice.ts';
import { useAnswer } from '../browser/workers.ts';
import { biddingOf } from '../logic/advice.ts';
import {
  auctionOf,
  lessonOf,
  settleExercise,
  stakesUpTo,
  type Auction,
  type Exercise,
  type Lesson,
} from '../logic/exercise.ts';
import { inOrder } from '../logic/layout.ts';
import { numbersIn } from '../logic/numbers.ts';
import { Hand, Minis } from '../parts/cards.tsx';
import { usePage } from '../parts/context.ts';
import { Button } from '../parts/controls.tsx';
import { Net } from '../parts/net.tsx';
import { Refused, Result } from '../parts/notices.tsx';
import { amount } from '../words/figures.ts';

/** With more, only the banker's cards fit on a small phone. */
const MOST_SEATS_WITH_CARDS = 5;

export function PracticeScreen({ practice }: { practice: Practice }): VNode {
  const { state, words } = usePage();
  const { turn, score, forget } = practice;
  if (resolveRules(state.rules).houseBanks) return <p class="notice">{words.noBidding}</p>;
  return (
    <div class="practice">
      <div class="score">
        <span>
          {score.hands > 0
            ? words.practice.score(score.hands, amount(score.cost / score.hands, 2))
            : words.rules.terms(state.seats, state.sees, state.topBid, state.topStake)}
        </span>
        {score.hands > 0 && (
          <Button kind="plain" onClick={() => confirm(words.practice.confirmForget) && forget()}>
            {words.practice.forget}
          </Button>
        )}
      </div>
      {turn ? (
        <Dealt practice={practice} turn={turn} />
      ) : (
        <Stage keys={<DealKeys practice={practice} />}>
          <div class="prompt">
            <strong>{words.practice.title}</strong>
            <p>{words.practice.intro}</p>
          </div>
        </Stage>
      )}
    </div>
  );
}

function Stage({
  felt,
  keys,
  children,
}: {
  felt?: ComponentChildren;
  keys?: ComponentChildren;
  children: ComponentChildren;
}): VNode {
  return (
    <>
      <div class="felt">{felt ?? <Hand groups={[[]]} size={HAND_SIZE} />}</div>
      <div class="lesson" aria-live="polite">
        {children}
      </div>
      <div class="pad choices">{keys}</div>
    </>
  );
}

function DealKeys({ practice: { turn, score, deal } }: { practice: Practice }): VNode {
  const { words } = usePage();
  return (
    <>
      <Button kind="book" onClick={() => deal('any')}>
        {turn ? words.practice.next : words.practice.deal}
      </Button>
      {Object.keys(score.faults).length > 0 && (
        <Button kind="tool" onClick={() => deal('hard')}>
          {words.practice.hard}
        </Button>
      )}
    </>
  );
}

function Dealt({ practice, turn }: { practice: Practice; turn: Turn }): VNode {
  const { state, queues } = usePage();
  const dealt = useAnswer(queues, { name: 'exercise', options: biddingOf(state), seed: turn.seed, row: turn.row });
  if (dealt?.answer) return <Played practice={practice} turn={turn} exercise={dealt.answer} />;
  return (
    <Stage>
      <Result of={dealt}>{() => undefined}</Result>
    </Stage>
  );
}

function Played({
  practice,
  turn: { bid, stake },
  exercise,
}: {
  practice: Practice;
  turn: Turn;
  exercise: Exercise;
}): VNode {
  const { state, words } = usePage();
  const { rules, sees, topBid, topStake } = state;
  const own = exercise.hands[0]!;
  const auction = bid === undefined ? undefined : auctionOf(exercise, bid);

  if (bid === undefined || (stake === undefined && auction!.banker !== 0)) {
    const key = (label: string, choice: { bid: number; stake?: number }): VNode => (
      <Button key={label} kind="key black" onClick={() => practice.choose(exercise, choice)}>
        {label}
      </Button>
    );
    const keys =
      bid === undefined
        ? numbersIn([0, topBid]).map((each) => key(words.advice.bid(each), { bid: each }))
        : stakesUpTo(topStake).map((each) => key(words.practice.stake(each), { bid, stake: each }));
    const felt = (
      <>
        <Hand groups={[inOrder(own.slice(0, sees))]} size={HAND_SIZE} />
        {auction && <Seats exercise={exercise} auction={auction} />}
      </>
    );
    return (
      <Stage felt={felt} keys={keys}>
        <div class="prompt">
          <strong>{auction ? words.practice.askStake : words.practice.askBid}</strong>
          {auction && bid !== undefined && <p>{words.practice.banks(auction.bids[auction.banker]!, bid)}</p>}
        </div>
      </Stage>
    );
  }

  const standing = settleExercise(exercise, bid, stake, rules);
  if (standing.is !== 'settled')
    return (
      <Stage keys={<DealKeys practice={practice} />}>
        {standing.is === 'refused' && <Refused refusal={standing.refusal} />}
      </Stage>
    );
  const nets = standing.payments.map(({ net }) => net);
  const types = standing.types.map(words.typeName);
  const felt = (
    <>
      {/* Apart from the rest lie the cards that the choice was made on. */}
      <div class="own">
        <Hand
          groups={[own.slice(0, sees), own.slice(sees)].filter(({ length }) => length > 0).map(inOrder)}
          size={HAND_SIZE}
        />
        <b>{types[0]}</b>
      </div>
      <Seats exercise={exercise} auction={auction!} ends={{ nets, types }} />
    </>
  );
  return (
    <Stage felt={felt} keys={<DealKeys practice={practice} />}>
      <Verdict exercise={exercise} lesson={lessonOf(exercise, bid, stake, topStake)} net={nets[0]!} />
    </Stage>
  );
}

interface SeatsProps {
  readonly exercise: Exercise;
  readonly auction: Auction;
  /** By place, once the round is settled. */
  readonly ends?: { readonly nets: readonly number[]; readonly types: readonly string[] };
}

function Seats({ exercise: { hands }, auction: { bids, banker }, ends }: SeatsProps): VNode {
  const { words } = usePage();
  const isFull = hands.length > MOST_SEATS_WITH_CARDS;
  return (
    <ul class={isFull ? 'rivals many' : 'rivals'}>
      {hands.map(
        (cards, place) =>
          place > 0 && (
            <li class={place === banker ? 'banks' : ''}>
              <span>{place === banker ? words.table.banker : words.table.seat(place)}</span>
              {ends && (!isFull || place === banker) && <Minis cards={cards} />}
              <span>{ends ? ends.types[place] : words.advice.bid(bids[place]!)}</span>
              {ends && <Net value={ends.nets[place]!} />}
            </li>
          ),
      )}
    </ul>
  );
}

function Verdict({
  exercise: { row, isSettled },
  lesson,
  net,
}: {
  exercise: Exercise;
  lesson: Lesson;
  net: number;
}): VNode {
  const { words } = usePage();
  const { bid, stake, isGood } = lesson;
  const line = (choice: Lesson['bid'], nameOf: (made: number) => string, start: string = ''): VNode => (
    <p class={choice.isGood ? 'good' : 'bad'}>
      {start}
      {choice.made === choice.best
        ? words.practice.best(nameOf(choice.made))
        : words.practice[choice.isGood ? 'asGood' : 'mistake'](
            nameOf(choice.made),
            nameOf(choice.best),
            amount(choice.cost, 2),
          )}
    </p>
  );
  const [rowsBid, rowsStake] = [likeliestBid(row).bid, stake && row.stakes[lesson.bankersBid]!.stake];
  const rowSays = [words.advice.bid(rowsBid), ...(rowsStake ? [words.practice.stake(rowsStake)] : [])];
  return (
    <>
      <p class="outline">
        <strong class={isGood ? 'gain' : 'loss'}>{isGood ? words.practice.good : words.practice.bad}</strong>{' '}
        {words.practice.luck(net, isGood)}
      </p>
      {line(bid, words.advice.bid)}
      {stake ? (
        line(stake, words.practice.stake, words.practice.against(lesson.bankersBid))
      ) : (
        <p>{words.practice.banked}</p>
      )}
      <p class="note">
        {words.practice.row(
          row.number,
          words.rules.describe(row),
          rowSays,
          rowsBid !== bid.best || rowsStake !== stake?.best,
        )}
        {!isSettled && ` ${words.advice.rough}`}
      </p>
    </>
  );
}
