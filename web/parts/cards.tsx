import type { VNode } from 'preact';
import { formatRank, JOKER, type Card } from '../../lib/for-page.ts';
import { isRed } from '../logic/cards.ts';
import type { LaidCard } from '../logic/layout.ts';
import { nameOfCard } from '../words/phrases.ts';
import { usePage } from './context.ts';
import { Button } from './controls.tsx';
import { Pip } from './icons.tsx';

export function inkOf({ suit, joker }: Card): string {
  return isRed(suit) || joker === 'big' ? 'red' : 'black';
}

/** The rank and pip, for the eye alone. The big joker has two stars, so that colour is not all that tells it. */
export function Face({ card: { rank, suit, joker } }: { card: Card }): VNode {
  return (
    <span class="face" aria-hidden="true">
      {rank === JOKER ? <Pip name="joker" /> : <span class="rank">{formatRank(rank)}</span>}
      {suit ? <Pip name={suit} /> : joker === 'big' && <Pip name="joker" />}
    </span>
  );
}

/** Small cards, to be read and not tapped. */
export function Minis({ cards }: { cards: readonly Card[] }): VNode {
  const { words } = usePage();
  return (
    <span class="minis">
      {cards.map((card) => (
        <span class={`mini ${inkOf(card)}`} role="img" aria-label={nameOfCard(card, words)}>
          <Face card={card} />
        </span>
      ))}
    </span>
  );
}

interface HandProps {
  readonly groups: readonly (readonly LaidCard[])[];
  readonly captions?: readonly string[] | undefined;
  /** Empty places are drawn up to this many. */
  readonly size: number;
  /** Without it, the cards are only shown. */
  readonly onRemove?: (index: number) => void;
}

/** Cards on the felt. A tap takes one back. */
export function Hand({ groups, captions, size, onRemove }: HandProps): VNode {
  const { words } = usePage();
  const empty = Math.max(0, size - groups.flat().length);
  return (
    <div class="hand">
      {groups.map((cards, at) => (
        <div class={captions ? 'group captioned' : 'group'} role={captions && 'group'} aria-label={captions?.[at]}>
          <div class="row">
            {cards.map(({ card, index, countsAs }) => {
              const name = nameOfCard(card, words);
              const spoken = countsAs ? words.countsAs(name, nameOfCard(countsAs, words)) : name;
              const faces = (
                <>
                  <Face card={card} />
                  {countsAs && (
                    <span class={`stand-in ${inkOf(countsAs)}`}>
                      <Face card={countsAs} />
                    </span>
                  )}
                </>
              );
              return onRemove ? (
                <Button
                  key={index}
                  kind={`card ${inkOf(card)}`}
                  label={words.pad.remove(spoken)}
                  onClick={() => onRemove(index)}
                >
                  {faces}
                </Button>
              ) : (
                <span class={`card ${inkOf(card)}`} role="img" aria-label={spoken}>
                  {faces}
                </span>
              );
            })}
            {at === groups.length - 1 && Array.from({ length: empty }, () => <span class="card empty" />)}
          </div>
          {captions && (
            <span class="caption" aria-hidden="true">
              {captions[at]}
            </span>
          )}
        </div>
      ))}
    </div>
  );
}
