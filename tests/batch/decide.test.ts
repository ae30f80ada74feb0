// A file is answered rightly with no warning, or refused with advice that works. Every hand here is worked out by eye.
import fc from 'fast-check';
import Papa from 'papaparse';
import { describe, expect, it } from 'vitest';
import { batch } from '../support/batch.ts';
import { range } from '../support/literal.ts';

/** Gives the verdict of each row, whatever the format, for a file that must get no warning. */
async function verdicts(file, options) {
  const { lines, summary } = await batch('straight', file, options);
  expect(summary.warnings).toBeUndefined();
  const rows = lines.slice(Number(summary.format === 'csv' && summary.header));
  return rows.map((line) => /\b(true|false)\b|line \d+/.exec(line)[0]).join(' ');
}

/** Gives the options of each "use --flag ..." in a message, as a user would copy them. */
function adviceIn(message) {
  return [...message.matchAll(/use ((?: ?--[a-z]+(?: [^\s-]\S*)?)+?)\.(?: |$)/g)].map(([, flags]) =>
    Object.fromEntries(
      flags
        .split(/ ?--/)
        .slice(1)
        .map((flag) => {
          const [name, value = true] = flag.split(' ');
          return [name, name === 'length' ? Number(value) : value];
        }),
    ),
  );
}

const refusal = (...call) =>
  batch(...call).then(
    ({ text }) => expect.fail(`It was answered: ${text}`),
    (error) => error,
  );
const rows = (count, row) =>
  range(0, count - 1)
    .map(row)
    .join('\n');

it.each([
  ['a misspelt heading', 'id,card1,card2,card3,crad4\na,2,3,4,9\nb,2,3,4,5', '"crad4"', ['false true', 'true true']],
  ['a heading with more words', 'card1,card2,card3 (river)\n3,4,K', '"card3 (river)"', ['false', 'true']],
  ['headings that pandas renamed', 'card,card.1,card.2\nK,3,4', '"card"', ['false', 'true']],
  ['a misspelt street', 'hole,flop,tern\n3 4,5 6 7,9', '"tern"', ['false', 'true']],
  ['a river with no suit', 'hand,river\n3d 4d 5h 6c,9', '"river"', ['false', 'true']],
  ['a table of cards', 'card1,card2,table\n3h,4h,5s 6d 8c', '"table"', ['false', 'true']],
  ['row numbers under a lone heading', 'cards\n9,3 4 5\n2,9 10 J', 'bare number', ['false false']],
  ['row numbers under a heading of lines', 'My hands\n1,7,8\n2,9,10\n3,4,5', 'leave one hand', ['false false true']],
  ['a card under no heading', ',card1,card2\nK,3,4', 'column 1', ['false', 'true']],
  [
    'a column that is mostly null',
    'card1,card2,rare\n3,4,NULL\n3,4,NULL\n3,4,K',
    '"rare"',
    ['true true false', 'true true true'],
  ],
  ['row numbers', '1;3;4;5\n2;9;10;11\n3;4;5;7', 'counts up', ['true true false', 'false false false']],
  ['row numbers and spaces', '0 7 8 9\n1 7 8 9\n2 7 8 K', 'counts up', ['true true false', 'true false false']],
  ['row numbers at the end', '7,8,9,1\n4,5,6,2\n9,9,K,3', 'Item 4', ['true true false', 'false false false']],
  [
    'row numbers that start again',
    rows(4, (row) => `${(row % 3) + 1},7,8,9`),
    'counts up',
    ['true true true true', 'false false false false'],
  ],
  ['a number beside each hand', '9;3,4,5\n6;3,4,5', 'bare number', ['true true', 'false true']],
  ['a number beside suited cards', '9 3s 4h 5h\n2 Qs Ks 2d', 'bare number', ['true false', 'false false']],
  ['lengths', '3 7 8 9\n4 5 6 7 9', 'number of cards', ['true false', 'false false']],
  ['suits', '1,7,2,8,4,9,0\n3,9,3,10,1,12,4', 'suit', ['true false', 'false false']],
  ['suits from 0, after their ranks', '7,0,8,2,9,3\n9,3,10,0,11,1', 'suit', ['true true', 'false false']],
  ['two packed hands', 'H5C6D7S8H9;SKD2C4HQD9\nCAD3H3S6CJ;H7S9D8C10D6', 'several hands', ['true false', 'false false']],
  ['two packed hands and a space', 'H5C6D7 SKD2C4\nCAD3H3 H7S9D8', 'several hands', ['true false', 'false false']],
  ['two hands and a comma', '4D 5S 6C,QC 2S 9H\nKH 4C 7S,5D JS JH', 'several hands', ['true false', 'false false']],
  ['two hands in quotes', '"4,5,6","7,8,9"\n"4,5,9","2,2,3"', 'several hands', ['true false']],
  ['ten cards', '3H 4C 5D 6S 9H 7C 2D 9S JH KD', '10 cards', ['true', 'false', 'false']],
  ["a data frame's header", '0,1,2\n7,8,K', 'header', ['false', 'true false']],
  ['a header that reads as diamonds', 'd2,d3\n7,9', 'header', ['false', 'true false']],
])('refuses %s, and each way out that it names gives the right answers', async (_, file, words, answers) => {
  const { code, message } = await refusal('straight', file);
  expect([code, message]).toEqual(['ambiguous-file', expect.stringContaining(words)]);
  expect(await Promise.all(adviceIn(message).map((options) => verdicts(file, options)))).toEqual(answers);
});

it('judges a column by the highest rank of the game, and past a row of totals', async () => {
  expect((await refusal('straight', 'card1,card2,crad3\n40,41,42', { maxRank: 50 })).message).toContain('"crad3"');
  expect((await refusal('straight', 'card1,card2,crad3\n3,4,9\n5,6,7\nSum,,14')).message).toContain('"crad3"');
  expect((await refusal('straight', 'hand,a,b,c\n1,3,4,9\n2,5,6,7\nSumme,,,')).message).toContain('"a", "b", "c"');
});

it('refuses only the row whose card is in a column that was blank in the first rows', async () => {
  const file = `card1,card2,late\n${'3,4,\n'.repeat(2000)}3,4,K\n3,4,a note`;
  expect(await verdicts(file)).toMatch(/true line 2002 true$/);
  expect(await verdicts(file, { columns: '1,2,3' })).toMatch(/true false line 2003$/);
});

it('does not drop a card that comes after the columns that were named', async () => {
  expect(await verdicts('1,3,4\n2,3,4\n3,3,4,9', { columns: '2,3' })).toBe('true true line 3');
});

it('keeps the suits of a table that has an unknown column beside them', async () => {
  const file = (heading) => `S1,C1,S2,C2,${heading}\n1,3,1,4,9\n1,3,2,4,8`;
  expect((await refusal('straight', file('kind'))).message).toContain('call it "label"');
  for (const heading of ['label', 'Poker Hand'])
    expect(await verdicts(file(heading), { sameSuit: true })).toBe('true false');
});

describe("a hand's fixed size", () => {
  it.each([
    ['expectation', 'card1,card2,card3,card4,fifth\n10,4,5,Q,Ks', 1],
    ['hand', rows(4, (row) => `${row + 1},10,4,5,12`), 4],
    ['expectation', '1,7,2,8\n3,9,3,10\n4,K,1,Q', 3],
  ])('settles a file for %s: %j', async (query, file, answered) => {
    const { summary } = await batch(query, file);
    expect([summary.answered, summary.refused, summary.warnings]).toEqual([answered, 0, undefined]);
  });

  it.each([
    [rows(3, (row) => `${row + 1},10,4,5,12`), 3],
    ['card1,card2,card3,crad4\n10,4,5,Q', 1],
  ])('does not settle %j, whose hands it does not fit', async (file, answered) => {
    const [options] = adviceIn((await refusal('expectation', file)).message);
    const { text } = await batch('expectation', file, options);
    expect(text.match(/,8\.538\d+,9,/g)).toHaveLength(answered);
  });
});

it.each([
  ['d1,d2,d3,d4,class\n1,3,2,4,0', '2,4'],
  ['2,3,class\n7,8,0', '1,2'],
  ['1,2\nAs,Kd\n2s,3s', '1,2'],
])('must be told whether the first row of %j is a header', async (file, columns) => {
  expect((await refusal('straight', file, { columns })).message).toContain('--header or --no-header');
  for (const header of [true, false]) {
    const { summary } = await batch('straight', file, { columns, header });
    expect([summary.header, summary.warnings]).toEqual([header, undefined]);
  }
});

it.each([
  ['a total far down a table', `name,cards\n${'x,3 4 9\n'.repeat(50_000)}Total,7`, 50_001],
  ['a total far down lines', `${'3 4 9\n'.repeat(50_000)}7`, 50_001],
  ['a short row of single cards', 'card1,card2\nK,\n3,4', 2],
  ['a heading that may be a slip', 'Blatt\n3 4 5', 1],
])('makes one bad row of %s, with advice that works', async (_, file, answered) => {
  const { text, summary } = await batch('straight', file);
  expect([summary.refused, summary.warnings]).toEqual([1, undefined]);
  const [options] = adviceIn(/line \d+: .*\./.exec(text)[0]);
  expect((await batch('straight', file, options)).summary).toMatchObject({ answered, refused: 0 });
});

describe('a column that is named after an option', () => {
  const column = async (name, ...call) =>
    Papa.parse((await batch(...call)).text.trim(), { header: true }).data.map((row) => row[name] || row.error);

  it("gives each row its own value, and a blank means the file's", async () => {
    const file =
      'cards,Rules\nA 9 J Q K,common\nA 9 J Q K,\nA 9 J Q K,Common\nA 9 J Q K,"{""multipliers"":{""niu-niu"":7}}"';
    expect(await column('multiplier', 'hand', file)).toEqual(['4', '1', '4', '7']);
    expect(await column('multiplier', 'hand', file, { rules: 'common', columns: '1' })).toEqual(['4', '4', '4', '7']);
    const runs = 'card1;card2;ace;max_rank\nK;A;high;\nK;A;;\n19;20;;20,0\n19;20;;';
    expect(await column('straight', 'straight', runs)).toEqual([
      'true',
      'false',
      'true',
      expect.stringMatching(/^line 5/),
    ]);
  });

  it('takes blanks and truth as databases write them', async () => {
    const file = 'cards,same_suit\n3s 4h,t\n3s 4h,0\n3s 4h,NULL\n3s 4h,NA\n3s 4h,1';
    expect(await verdicts(file)).toBe('false true true true false');
  });

  it('answers as the same request in JSON does', async () => {
    const [json] = (await batch('draw', '{"cards":"4 5 7 8","seen":"6 6"}')).lines;
    expect(await column('probability', 'draw', 'cards,seen\n4 5 7 8,6 6')).toEqual([
      String(JSON.parse(json).probability),
    ]);
    // Two sixes and two jokers are left among 48 cards.
    expect(JSON.parse(json).probability).toBe(4 / 48);
  });

  it('makes a bad row of a bad value, and answers the others', async () => {
    expect(await column('straight', 'straight', 'cards,ace\nK A,top\nK A,high')).toEqual([
      expect.stringContaining('"ace" must be'),
      'true',
    ]);
  });

  it('gives the result the columns that any preset or any first row needs', async () => {
    const late = `cards,rules,holdsTable\n${'10 4 5 Q,,false\n'.repeat(1100)}Ks Kh Kd Kc,common,false`;
    expect((await column('bomb', 'odds', late)).at(-1)).toBe('1');
    const wild = 'A 9 J Q joker,"{""jokers"":""wild""}"';
    expect(await column('jokersAs', 'hand', `cards,rules\n${wild}`)).toEqual([expect.stringMatching(/^[^l]/)]);
    expect((await column('bid', 'strategy', `cards,bids\n${'10 4 5 Q,\n'.repeat(1100)}10 4 5 Q,1 9`)).at(-1)).toContain(
      'Move one such row to the top',
    );
  });

  it('refuses the file when it stands twice, or when an audit cannot take it by row', async () => {
    expect((await refusal('straight', 'cards,ace,Ace\nK A,low,high')).message).toContain('two columns');
    expect(
      (await refusal('audit', 'round,cards,banker,paid,decimals\n1,A 2 3 4 5,1,0,2', { rules: 'classic' })).message,
    ).toContain('"decimals"');
  });
});

describe('a header that comes again', () => {
  it('has its rows read by it, and written in the first order', async () => {
    const file =
      'id,card1,card2,ace\na,K,A,high\n\ufeff"Ace",card2,id,card1\nlow,A,b,K\nhigh,9,7,8\nid,card1,card2\nd,3,4\nid,card1,card2,ace\ne,K,A,high';
    const { lines, summary } = await batch('straight', file);
    expect(lines.slice(1).map((line) => line.split(',', 5).join())).toEqual([
      'a,K,A,high,true',
      'b,K,A,low,false',
      '7,8,9,high,true',
      'd,3,4,,true',
      'e,K,A,high,true',
    ]);
    expect([summary.refused, summary.warnings]).toEqual([0, undefined]);
  });

  it.each([
    [',0,1,2\n0,3,4,5\n,0,1,2\n0,4,5,9', {}],
    ['C1,C2,C3\n3,4,5\nC1,C2,C3\n4,5,9', { columns: 'C1,C2,C3' }],
  ])('is no hand, even where it reads as one: %j', async (file, options) => {
    expect(await verdicts(file, options)).toBe('true false');
  });

  it.each(['id,card1,card2,card3', 'theirs,card1,card2', 'id,hand'])(
    'refuses the file when it is another one: %s',
    async (header) => {
      expect(await refusal('straight', `id,card1,card2\na,3,4\n${header}\n3,4,5`)).toMatchObject({
        code: 'ambiguous-file',
        message: expect.stringContaining('Line 3'),
      });
    },
  );
});

describe('an option that does not fit the file', () => {
  it.each([
    ['id,cards\n1,3 4', { header: false }, '--no-header'],
    ['3 4', { separator: 'tab', format: 'lines' }, '"separator" is for tables'],
    ['3 4', { keep: 'x' }, '"keep" is for JSON'],
    ['{"cards":"3 4"}', { header: true }, '"header" is for tables'],
  ])('gets a warning where the answer is right without it: %j, %j', async (file, options, words) => {
    const { text, summary } = await batch('straight', file, options);
    expect([text, summary.warnings]).toEqual([expect.stringContaining('true'), [expect.stringContaining(words)]]);
  });

  it('is refused where it would have chosen other cards', async () => {
    expect((await refusal('straight', '{"cards":"3 4","mine":"3 9"}', { columns: 'mine' })).message).toContain(
      '"columns" is for tables',
    );
  });
});

describe('a clean file', () => {
  const STYLES = [
    (rank) => `${rank}`,
    (rank) => 'A23456789TJQK'[rank - 1],
    (rank, suit) => 'A23456789TJQK'[rank - 1] + suit,
  ];
  const DECK = range(1, 13).flatMap((rank) => [...'shcd'].map((suit) => [rank, suit]));
  const table = (headings, cells) => (hands, delimiter) =>
    Papa.unparse([headings(hands[0]), ...hands.map(cells)], { delimiter });
  const numbered = (hand) => hand.map((_, at) => `card${at + 1}`);
  const WITH_HEADER = {
    'whole hands': table(
      () => ['id', 'cards', 'stake', 'level'],
      (hand, at) => [at + 1, hand.join(' '), 5, (at % 9) + 1],
    ),
    'hands alone': table(
      () => ['hand'],
      (hand) => [hand.join(' ')],
    ),
    'single cards': table(
      (hand) => ['round', 'player', ...numbered(hand), 'score'],
      (hand, at) => [at, `p${at % 7}`, ...hand, at % 5],
    ),
    'a data frame': table(
      (hand) => ['', ...numbered(hand)],
      (hand, at) => [at, ...hand],
    ),
    jsonl: (hands) => hands.map((cards, id) => JSON.stringify({ id, cards })).join('\n'),
    json: (hands) => JSON.stringify(hands),
  };
  const BARE = {
    lines: (hands) => hands.map((hand) => hand.join(' ')).join('\n'),
    cells: (hands, delimiter) => hands.map((hand) => hand.join(delimiter)).join('\n'),
    heading: (hands) => `My hands\n${BARE.lines(hands)}`,
  };

  /** With no header, bare numbers may as well be a row number, a count or suits, for as long as every row agrees. */
  function hasTwoReadings(hands) {
    const columns = hands[0].map((_, at) => hands.map((hand) => Number(hand[at])));
    const ends = [columns[0], columns.at(-1)];
    const rises = (column) => column.every((value, at) => value > (column[at - 1] ?? 0));
    const areSuits = (side) =>
      columns
        .slice(0, 4)
        .filter((_, at) => at % 2 === side)
        .flat()
        .every((value) => value <= 4);
    const isCount = (column) => column.every((value) => value === columns.length - 1);
    return hands.length > 1 && (ends.some(rises) || ends.some(isCount) || areSuits(0) || areSuits(1));
  }

  it.each(Object.entries({ ...WITH_HEADER, ...BARE }))('of %s is never refused or warned of', async (form, write) => {
    const files = fc
      .constantFrom(['straight', 5], ['straight', 7], ['expectation', 4], ['hand', 5])
      .chain(([query, size]) => {
        const hand = fc.noBias(
          fc
            .shuffledSubarray(DECK, { minLength: size, maxLength: size })
            .chain((cards) => fc.shuffledSubarray(cards, { minLength: size })),
        );
        const deals = fc.oneof(
          ...[4, 12, 300].map((maxLength) => fc.array(hand, { minLength: 1, maxLength, size: 'max' })),
        );
        return fc.tuple(fc.constant(query), deals, fc.constantFrom(...STYLES), fc.constantFrom(',', ';', '\t'));
      });
    const property = fc.asyncProperty(files, async ([query, deals, style, delimiter]) => {
      const hands = deals.map((cards) => cards.map((card) => style(...card)));
      fc.pre(!(form in BARE && query === 'straight' && hasTwoReadings(hands)));
      const { summary } = await batch(query, write(hands, delimiter));
      expect([summary.answered, summary.refused, summary.warnings]).toEqual([hands.length, 0, undefined]);
    });
    await fc.assert(property, { numRuns: 60 });
  });

  it.each([
    '1 2 3\n2 3 4\n3 4 5',
    '5 4 3 2 1\n6 5 4 3 2\n7 6 5 4 3',
    '6 7 8\n7 8 9\n8 9 10\n9 10 J\n10 J Q',
    rows(9, (row) => `1,2,3,4,${row + 5}`),
    '0 1 2 3 4\n9 9 K Q J',
    '3 4 5\nAs Kd Qh\n2s 3s 4s',
    'As Kd, Qh Jh Th\n2s 2d, 9h Jh Th',
    '3 3 4 5 5 6 7 8 9 9 J Q K',
    'A 2 3 4 5 6 7 8 9 10',
    'K\nA',
  ])('as a person types it is not either: %j', async (file) => expect(await verdicts(file)).not.toContain('line'));
});
