// Every column of a table is read, known to be something else, or warned of; and every result can be read again.
import fc from 'fast-check';
import Papa from 'papaparse';
import { describe, expect, it } from 'vitest';
import { batch } from '../support/batch.ts';

const warningsOf = async (...call) => (await batch(...call)).summary.warnings;

describe('a column that reads as cards and was not chosen', () => {
  it.each([
    ['card1,card2,card3,card4,crad5\n3s,4h,5d,6c,Kd', '"crad5"'],
    ['card1,card2,crad3\n3,4,9\n5,6,7\nSum,,14', '"crad3"'],
    ['card1,card2 (river)\n3,K', '"card2 (river)"'],
    ['card,card.1,card.2\nK,3,4', '"card"'],
    ['cards,extra\n3 4 5,K', '"extra"'],
    ['cards,theirs,kicker\n3 4 5,7 8 9,2s', '"theirs", "kicker"'],
    ['hole,flop,tern\n3 4,5 6 7,9', '"tern"'],
    [',card1,card2\nK,3,4', 'column 1'],
    [`card1,card2,late\n${'3,4,\n'.repeat(300)}3,4,K`, '"late"'],
    [`card1,card2,rare\n${'3,4,NULL\n'.repeat(3)}3,4,K`, '"rare"'],
  ])('is named in a warning, which columns ends: %#', async (file, names) => {
    expect(await warningsOf('straight', file)).toEqual([
      expect.stringMatching(`${names.replace(/[()]/g, '.')} w.*--columns`),
    ]);
    expect(await warningsOf('straight', file, { columns: '2' })).toBeUndefined();
  });

  it('is seen past a row of totals', async () => {
    await expect(batch('straight', 'hand,a,b,c\n1,3,4,9\n2,5,6,7\nSumme,,,')).rejects.toThrow('"a", "b", "c"');
  });

  it('is judged by the highest rank of the game', async () => {
    const file = 'card1,card2,crad3\n40,41,42';
    expect(await warningsOf('straight', file, { maxRank: 50 })).toEqual([expect.stringContaining('"crad3"')]);
  });

  it.each([
    ['straight', 'seat,cards\n1,3 4 5\n2,3 4 9'],
    ['straight', 'table,player,card1,card2,score\nA,Kat,3,4,7'],
    ['straight', 'level,cards,bonus\n3,3 4 5,1\n2,3 4 9,0'],
    ['straight', ',card1,card2,price\n0,3,4,250'],
    ['expectation', 'cards,fifth\n10 4 5 Q,Ks'],
  ])('raises no doubt for %s in %j', async (query, file) => expect(await warningsOf(query, file)).toBeUndefined());
});

it.each([
  ['odds', 'cards,opponents\n10 4 5 Q,4', {}, 'opponents'],
  ['hand', 'cards,Rules\nA 9 Q 3 4,common', { columns: 'cards' }, 'rules'],
  ['straight', 'x,max_rank\n3 4,20', { columns: '1' }, 'maxRank'],
])('warns that %s does not read an option from %j', async (query, file, options, name) => {
  expect(await warningsOf(query, file, options)).toEqual([expect.stringContaining(`Give "${name}" as an option`)]);
});

describe('a first row that is taken as cards', () => {
  it.each([
    ['d1,d2,d3,d4,class\n1,3,2,4,0', '2,4'],
    ['2,3,class\n7,8,0', '1,2'],
    ['1,2\nAs,Kd\n2s,3s', '1,2'],
  ])('is doubted when it is unlike the others, until header says what it is: %j', async (file, columns) => {
    expect(await warningsOf('straight', file, { columns })).toEqual([expect.stringContaining('--no-header')]);
    for (const header of [true, false]) {
      const { summary } = await batch('straight', file, { columns, header });
      expect([summary.header, summary.warnings]).toEqual([header, undefined]);
    }
  });

  it('is not doubted for its way of writing cards', async () => {
    expect(await warningsOf('straight', 'As Kd Qh\n3 4 5\n4 5 9')).toBeUndefined();
    expect(await warningsOf('straight', 'r1,K,Q\nr2,3,4\nr3,5,9', { columns: '2,3' })).toBeUndefined();
  });
});

it.each([
  ['id,cards\n1,3 4', { header: false }, '--no-header'],
  ['x,y\n1,3 4', { header: false, columns: 'y' }, '--no-header'],
  ['3 4\n5 6', { header: true, format: 'lines' }, '"header" was ignored'],
  ['3 4\n5 6', { separator: 'tab', format: 'lines' }, '"separator" is for tables'],
])('says so when %j is not read by %j', async (file, options, words) => {
  expect(await warningsOf('straight', file, options)).toEqual([expect.stringContaining(words)]);
});

describe('a result', () => {
  it("has a row's surplus cells in its error", async () => {
    const refused = await batch('hand', 'id,cards\n2,A,9,Q,3,4');
    expect(Papa.parse(refused.text).data[1].at(-1)).toMatch(/^line 2: .* Cells past column 2: 9,Q,3,4$/);
    const answered = await batch('straight', '3,4\n3,4\n3,4,late', { columns: '1,2', header: false });
    expect([answered.lines[2], answered.summary.refused]).toEqual(['3,4,true,3 4,,,Cells past column 2: late', 0]);
  });

  it('is a rectangle, however ragged the rows', async () => {
    const row = fc.array(fc.constantFrom('3 4', '5', '', 'x', '"a,b"', '"', '=1'), { minLength: 1, maxLength: 6 });
    await fc.assert(
      fc.asyncProperty(fc.array(row), async (rows) => {
        const { text } = await batch('straight', ['id,cards', ...rows].join('\n'));
        const { data, errors } = Papa.parse(text.slice(0, -1), { delimiter: ',' });
        expect([errors, [...new Set(data.map((cells) => cells.length))]]).toEqual([[], [7]]);
      }),
      { numRuns: 50 },
    );
  });

  it.each([
    ['straight', 'who,card1,card2\n=x,3,0\n-y,3,9'],
    ['straight', 'cards\n3,4,5\n3,4,9'],
    ['straight', 'id,cards\n1,\t3 4 5'],
    ['straight', ',0,1\n0,3,4\n1,3,9'],
    ['straight', 'id card1 card2\n1 3 4\n2 3 9'],
    ['draw', 'card1,card2,card3,card4\n4,5,6,7'],
  ])('of %s on %j reads as its input did', async (query, file) => {
    const first = await batch(query, file);
    const again = await batch(query, first.text);
    expect(again.summary).toEqual({ ...first.summary, refused: 0 });
    expect(again.text).not.toContain("''");
  });
});
