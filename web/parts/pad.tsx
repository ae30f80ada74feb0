// The ways to enter cards: keys, a text box, and a question about a suit.
import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { JOKER, SUITS, type Card, type Suit } from '../../lib/for-page.ts';
import { canDeal, isRed, keysOf, suitedForms, type DeckCheck } from '../logic/cards.ts';
import { nameOfCard } from '../words/phrases.ts';
import { Face, inkOf } from './cards.tsx';
import { usePage } from './context.ts';
import { Button } from './controls.tsx';
import { Icon, Pip } from './icons.tsx';
import { useInView } from './notices.tsx';

function Key({ card, repeats, onClick }: { card: Card; repeats?: boolean; onClick: (() => void) | false }): VNode {
  return (
    <Button kind={`key ${inkOf(card)}`} label={nameOfCard(card, usePage().words)} repeats={repeats} onClick={onClick}>
      <Face card={card} />
    </Button>
  );
}

interface KeysProps {
  readonly deck: DeckCheck;
  /** Every card that is out of the deck. */
  readonly taken: readonly Card[];
  readonly isFull: boolean;
  readonly onCard: (card: Card) => void;
  /** What goes beside the suits. */
  readonly children?: ComponentChildren;
}

/** A card has no suit unless one was tapped just before it. */
export function CardKeys({ deck, taken, isFull, onCard, children }: KeysProps): VNode {
  const { words } = usePage();
  const [chosen, choose] = useState<{ suit: Suit; after: number }>();
  const suit = chosen?.after === taken.length ? chosen.suit : undefined;
  const deal = (card: Card): void => {
    choose(undefined);
    onCard(card);
  };
  return (
    <>
      <div class="keys">
        {keysOf(suit, deck).map((card) => (
          <Key card={card} repeats onClick={!isFull && canDeal(deck, [...taken, card]) && (() => deal(card))} />
        ))}
      </div>
      <div class="tools">
        <div class="segments" role="group" aria-label={words.pad.suit}>
          {SUITS.map((each) => (
            <Button
              kind={isRed(each) ? 'warm' : ''}
              label={words.suits[each]}
              isPressed={suit === each}
              onClick={!isFull && (() => choose(suit === each ? undefined : { suit: each, after: taken.length }))}
            >
              <Pip name={each} />
            </Button>
          ))}
        </div>
        {children}
      </div>
    </>
  );
}

export function UndoButton({ kind = 'tool', onClick }: { kind?: string; onClick: (() => void) | undefined }): VNode {
  return (
    <Button kind={kind} onClick={onClick}>
      <Icon name="undo" />
      {usePage().words.pad.undo}
    </Button>
  );
}

export function Question({ text, children }: { text: string; children: ComponentChildren }): VNode {
  return (
    <div class="question" role="group" aria-label={text} ref={useInView<HTMLDivElement>(text)}>
      <p role="status">{text}</p>
      <div class="answers">{children}</div>
    </div>
  );
}

interface SuitQuestionProps {
  readonly cards: readonly Card[];
  /** The place of the card that the library asks about, from 1. */
  readonly place: number;
  readonly owner?: string;
  readonly deck: DeckCheck;
  readonly onCards: (cards: Card[]) => void;
}

export function SuitQuestion({ cards, place, owner, deck, onCards }: SuitQuestionProps): VNode {
  const { words } = usePage();
  const card = cards[place - 1]!;
  const question = words.pad.whichSuit(place, nameOfCard(card, words), card.rank === JOKER);
  return (
    <Question text={owner === undefined ? question : words.table.about(owner, question)}>
      {suitedForms(card.rank).map((form) => {
        const answered = cards.with(place - 1, form);
        return <Key card={form} onClick={canDeal(deck, answered) && (() => onCards(answered))} />;
      })}
    </Question>
  );
}

interface BoxProps {
  readonly label: string;
  readonly placeholder: string;
  readonly text: string;
  readonly isRefused: boolean;
  readonly onType: (text: string) => void;
  /** What is pasted is the whole new hand. */
  readonly onPaste: (text: string) => void;
}

/** A phone's keyboard covers the answer. */
function closeKeyboard({ key, isComposing, target }: KeyboardEvent): void {
  if (key === 'Enter' && !isComposing && matchMedia('(pointer: coarse)').matches) (target as HTMLElement).blur();
}

export function CardBox({ label, placeholder, text, isRefused, onType, onPaste }: BoxProps): VNode {
  const paste = (event: ClipboardEvent): void => {
    const pasted = event.clipboardData?.getData('text').replace(/\s+/g, ' ').trim();
    if (!pasted) return;
    event.preventDefault();
    onPaste(pasted);
  };
  return (
    <input
      type="text"
      class="card-box"
      aria-label={label}
      aria-invalid={isRefused}
      placeholder={placeholder}
      autocomplete="off"
      autocapitalize="characters"
      spellcheck={false}
      enterkeyhint="done"
      value={text}
      onInput={(event) => onType(event.currentTarget.value)}
      onKeyDown={closeKeyboard}
      onPaste={paste}
    />
  );
}
