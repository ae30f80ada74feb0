import type { VNode } from 'preact';
import { OPENING_SIZES, resolveRules, type Card } from '../../lib/for-page.ts';
import { useAnswer } from '../browser/workers.ts';
import { biddingOf, exampleHand, planOf } from '../logic/advice.ts';
import type { Refusal } from '../logic/attempt.ts';
import { niuNiuDeck } from '../logic/cards.ts';
import type { Answers } from '../logic/jobs.ts';
import { numbersIn, RANGES } from '../logic/numbers.ts';
import { usePage } from '../parts/context.ts';
import { Button, Headings, Panel, Select } from '../parts/controls.tsx';
import { Refused, Result } from '../parts/notices.tsx';
import { SuitQuestion } from '../parts/pad.tsx';
import { amount } from '../words/figures.ts';
import { textOfCards } from '../words/phrases.ts';

/** When the library asks for a suit, one tap gives it. */
export function HandRefused({
  cards,
  refusal,
  isOptional,
}: {
  cards: readonly Card[];
  refusal: Refusal;
  isOptional?: boolean;
}): VNode {
  const { state, update, words } = usePage();
  if (refusal.code !== 'missing-suit') return <Refused refusal={refusal} />;
  return (
    <SuitQuestion
      cards={cards}
      place={refusal.where!.card!}
      isOptional={isOptional}
      deck={niuNiuDeck(state.rules)}
      onCards={(held) => update({ cards: textOfCards(held, words) })}
    />
  );
}

export function AdvicePanel({ cards }: { cards: readonly Card[] }): VNode {
  const { state, update, words } = usePage();
  const term = (field: 'seats' | 'sees', counts: readonly number[], nameOf: (count: number) => string): VNode => (
    <Select
      label={words.linkParts[field]}
      value={String(state[field])}
      names={Object.fromEntries(counts.map((count) => [count, nameOf(count)]))}
      onChange={(count) => update({ [field]: Number(count) })}
    />
  );
  const missing = state.sees - cards.length;
  return (
    <Panel
      title={words.advice.title}
      kind="advice"
      tools={[
        term('seats', numbersIn(RANGES.seats), words.advice.seats),
        term('sees', OPENING_SIZES, words.advice.sees),
      ]}
    >
      {resolveRules(state.rules).houseBanks ? (
        <p>{words.noBidding}</p>
      ) : missing <= 0 ? (
        <Solved cards={cards} />
      ) : (
        <div class="prompt">
          <strong>{cards.length === 0 ? words.advice.start(missing) : words.advice.more(missing)}</strong>
          <p>{words.advice.intro}</p>
          {cards.length === 0 && (
            <Button onClick={() => update({ cards: exampleHand(missing) })}>{words.advice.tryIt}</Button>
          )}
        </div>
      )}
    </Panel>
  );
}

function Solved({ cards }: { cards: readonly Card[] }): VNode {
  const { state, queues, words } = usePage();
  const seen = textOfCards(cards.slice(0, state.sees), words);
  const advice = useAnswer(queues, { name: 'advice', cards: seen, options: biddingOf(state) });
  if (advice?.refusal?.code === 'missing-suit') return <HandRefused cards={cards} refusal={advice.refusal} />;
  return <Result of={advice}>{(answer) => <Advice answer={answer} isOnFewer={cards.length > state.sees} />}</Result>;
}

function Advice({ answer, isOnFewer }: { answer: Answers['advice']; isOnFewer: boolean }): VNode {
  const { state, words } = usePage();
  const { bid, gain, others, stake, raise } = planOf(answer, state.topStake);
  const asGood = others.filter(({ isGood }) => isGood).map((other) => other.bid);
  return (
    <>
      <div class="headline">
        <strong>{words.advice.bid(bid)}</strong>
        {asGood.length > 0 && <span class="aside">{words.advice.asGood(asGood)}</span>}
      </div>
      <p class="stake-advice">
        {raise ? words.advice.stakeByBid(raise.stake, raise.against, stake) : words.advice.stake(stake)}
      </p>
      <p class="note">{(gain < 0 ? words.advice.loses : words.advice.wins)(amount(Math.abs(gain), 2))}</p>
      {isOnFewer && <p class="note">{words.advice.onFirst(state.sees)}</p>}
      {!answer.isSettled && <p class="notice">{words.advice.rough}</p>}
      <details>
        <summary>{words.advice.others}</summary>
        <table class="sheet">
          <Headings names={[words.rules.bid, words.advice.cost, words.advice.thenStake]} />
          <tbody>
            {others.map((other) => (
              <tr>
                <th scope="row">{words.advice.bid(other.bid)}</th>
                <td>{amount(other.cost, 2)}</td>
                <td>
                  {other.raise
                    ? words.advice.stakesInShort(other.raise.stake, other.raise.against, other.stake)
                    : other.stake}
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </details>
    </>
  );
}
