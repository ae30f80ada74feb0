// The answer of `showdown` or `pot` as `JSON.stringify` writes it. That takes longer than settling the round, since it looks at every
// character of every key and name. Joining text costs by the piece, so pieces that recur are joined once and kept.
import type { CardId } from '../../cards/card.ts';
import { DECIDERS } from '../../niuniu/judge.ts';
import type { PotAnswer } from '../../niuniu/pot.ts';
import { RESULTS, type SeatAnswer } from '../../niuniu/seat.ts';
import type { ShowdownAnswer } from '../../niuniu/showdown.ts';

/** More than a deck has names. With `cardIds`, every row may bring ids of its own. */
const MOST_KEPT = 256;

export function makeRoundWriter(): (answer: ShowdownAnswer | PotAnswer) => string {
  const typeText = kept((type: string) => ['"type":"', type, '","multiplier":']);
  const cardText = (before: string): ((card: CardId) => string) => kept((card) => [before, JSON.stringify(card)]);
  const [firstOfTriple, firstOfPair, nextCard] = [cardText(',"triple":['), cardText('],"pair":['), cardText(',')];
  const resultTexts = RESULTS.map((result) =>
    DECIDERS.map((decidedBy) => `,${JSON.stringify({ result, decidedBy }).slice(1, -1)}`),
  );

  function seatFields(seat: SeatAnswer): string {
    const { id, type, multiplier, owed, commission, net, balanceAfter, triple, pair, jokersAs } = seat;
    let json = id === undefined ? typeText(type) : `"id":${JSON.stringify(id)},${typeText(type)}`;
    json += `${multiplier},"owed":${owed}`;
    json += commission === 0 ? `,"commission":0,"net":${net}` : `,"commission":${commission},"net":${net}`;
    if (balanceAfter !== undefined) json += `,"balanceAfter":${balanceAfter}`;
    if (triple && pair) {
      json += firstOfTriple(triple[0]!) + (nextCard(triple[1]!) + nextCard(triple[2]!));
      json += firstOfPair(pair[0]!) + `${nextCard(pair[1]!)}]`;
    }
    return jokersAs ? `${json},"jokersAs":${JSON.stringify(jokersAs)}` : json;
  }

  return (answer) => {
    const { players, commission, warnings } = answer;
    let json =
      'banker' in answer ? `"banker":{${seatFields(answer.banker)},"holdsTable":${answer.banker.holdsTable}},` : '';
    let before = '"players":[{';
    for (const player of players) {
      json +=
        before + seatFields(player) + resultTexts[RESULTS.indexOf(player.result)]![DECIDERS.indexOf(player.decidedBy)]!;
      if (player.tieBrokenBy) json += `,"tieBrokenBy":"${player.tieBrokenBy}"`;
      if ('place' in player) json += `,"place":${player.place}`;
      before = '},{';
    }
    return `${json}}],"commission":${commission}${warnings ? `,"warnings":${JSON.stringify(warnings)}` : ''}`;
  };
}

/** `join` makes one flat string, where `+` would keep the pieces apart. */
function kept<Key>(piecesOf: (key: Key) => string[]): (key: Key) => string {
  const texts = new Map<Key, string>();
  return (key) => {
    let text = texts.get(key);
    if (text !== undefined) return text;
    text = piecesOf(key).join('');
    if (texts.size < MOST_KEPT) texts.set(key, text);
    return text;
  };
}
