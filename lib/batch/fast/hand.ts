// The answer cells of a row for `hand`. Hands of one type differ only in the cards of their triple and their pair, so those
// are written into the text that the general path gave for the first of that type.
import {
  formatCard,
  NUMBERED_CARDS,
  rankOfNumber,
  suitOfNumber,
  toCardNumber,
  type CardNumber,
} from '../../cards/card.ts';
import type { Game } from '../../niuniu/game.ts';
import { insertRank } from '../../niuniu/shapes.ts';
import { marksOf, SPADE_ACE, suitingOf } from '../../niuniu/suits.ts';
import { HAND_SIZE } from '../../niuniu/types.ts';
import { Byte } from '../stream/bytes.ts';
import { Snippet, type AddedCells, type CellWriter } from './answer-cells.ts';
import type { PlainRow } from './plain-row.ts';

const TRIPLE_SIZE = 3;

/** The cells on either side of the triple and the pair. */
interface Frame {
  readonly before: Snippet;
  readonly after: Snippet;
}

export function handCellWriter(game: Game, { headings, separator, textFor }: AddedCells): CellWriter {
  const spellings = NUMBERED_CARDS.map(formatCard);
  const names = spellings.map((spelling) => new Snippet(spelling));
  const marks = NUMBERED_CARDS.map(marksOf);
  const separatorByte = separator.charCodeAt(0);
  const cards = new Array<CardNumber>(HAND_SIZE).fill(0);
  const shape = cards.slice();
  /** By level. */
  const frames: Frame[] = [];

  function makeFrame(): Frame {
    const cells = textFor(cards.map((card) => spellings[card]!)).split(separator);
    const triple = 1 + headings.indexOf('triple');
    return {
      before: new Snippet([...cells.slice(0, triple), ''].join(separator)),
      after: new Snippet(`${['', ...cells.slice(triple + 2)].join(separator)}\n`),
    };
  }

  /** Fills `cards` and `shape`. False for a joker, for a suit that is missing and might matter, and for a repeat. */
  function take({ ranks, suits }: PlainRow): boolean {
    for (let at = 0; at < HAND_SIZE; at++) {
      const rank = ranks[at]!;
      const suit = suits[at]!;
      if (game.deck.ofRank[rank] === 0 || (suit === 0 && game.suitingInPlay !== 0)) return false;
      insertRank(cards, toCardNumber(rank, suit), at);
    }
    for (let at = 0; at < HAND_SIZE; at++) {
      const card = cards[at]!;
      if (at > 0 && card === cards[at - 1] && suitOfNumber(card) !== 0) return false;
      shape[at] = rankOfNumber(card);
    }
    return shape[0] !== shape[HAND_SIZE - 1];
  }

  return (row, output, start) => {
    if (row.cards !== HAND_SIZE || !take(row)) return -1;
    const suiting = game.suitingInPlay && suitingOf(cards.reduce((all, card) => all | marks[card]!, 0));
    const { needs, level, pair, layout } = game.grade(shape, suiting);
    // Its pair must have the ace of spades, wherever that sorts.
    if (needs & SPADE_ACE) return -1;

    const { before, after } = (frames[level] ??= makeFrame());
    let at = before.write(output, start);
    if (!pair) output.setUint8(at++, separatorByte);
    for (let place = 0; pair && place < HAND_SIZE; place++) {
      if (place > 0) output.setUint8(at++, place === TRIPLE_SIZE ? separatorByte : Byte.Space);
      at = names[cards[layout[place]!]!]!.write(output, at);
    }
    return after.write(output, at);
  };
}
