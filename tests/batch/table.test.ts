import fc from 'fast-check';
import Papa from 'papaparse';
import { describe, expect, it } from 'vitest';
import { batch } from '../support/batch.ts';

const ADDED = 'straight,run,jokersAs,reason,error';

/** The `straight` cell of each row under the header, or its error. */
async function verdicts(file, options) {
  const { data } = Papa.parse((await batch('straight', file, options)).text, { header: true, skipEmptyLines: true });
  return data.map((row) => row.straight || row.error);
}

it('reads the padding of R and of databases as blank cells, and no other word', async () => {
  const rows = ['3,4,5,6', '3,4,5,NA', '3,5,NULL,\\N', '3,4,NA,6', '3,4,5,?', 'NA,NA,NA,NA', '7,8,9,10', '7,8,9,10'];
  const bad = expect.stringMatching(/^line/);
  const found = await verdicts(['card1,card2,card3,card4', ...rows].join('\n'));
  expect(found).toEqual(['true', 'true', 'false', bad, bad, bad, 'true', 'true']);
});

it('keeps the rows and the separator, and adds a column for each field', async () => {
  const { lines, summary } = await batch('straight', 'Night shift;;\n;;\nWho;CARD_2; Card 1 \n"A;B";0;K\nC;2;2\nD;5\n');
  expect(lines).toEqual([
    'Who;CARD_2; Card 1 ;straight;run;jokersAs;reason;error',
    '"A;B";0;K;true;12 13;12;;',
    'C;2;2;false;;;pair;',
    'D;5;;;;;;line 6: Card 1 is blank, and other cards follow it.',
  ]);
  expect(summary).toEqual({
    format: 'csv',
    header: true,
    columns: ['Card 1', 'CARD_2'],
    rows: 3,
    answered: 2,
    refused: 1,
    titleRows: 1,
  });
});

it('allows blank card cells only at the end of a hand', async () => {
  expect(await verdicts('id,card1,card2,card3\na,1,2,\nb,1,,2\nc,,,\nd,1,2 3,4')).toEqual([
    'true',
    expect.stringMatching(/^line 3: Card 2 is blank/),
    expect.stringMatching(/^line 4: .*blank/),
    expect.stringMatching(/^line 5: Card 2, "2 3"/),
  ]);
});

it('does not answer for the first card of a hand that spilt out of its cell', async () => {
  expect(await verdicts('id,cards\na,2,2\nb,"2,2",,')).toEqual([expect.stringContaining('3 cells'), 'false']);
  expect(await verdicts('id,cards,\na,2,2\nb,2 3,')).toEqual([expect.stringContaining('Column 3'), 'true']);
  expect((await batch('straight', 'cards\n2,2\n"2,3"')).lines.slice(1)).toEqual([
    '"2,2",false,,,pair,',
    '"2,3",true,2 3,,,',
  ]);
});

it('sees past a title that is itself a card heading', async () => {
  expect(await verdicts('Cards\nid,hand\na,2 2')).toEqual(['false']);
  expect(await verdicts('Cards,5\nid,hand\n1,2 2')).toEqual(['false']);
  expect((await batch('straight', 'cards\n2 3\ncards\n2 2')).summary).toMatchObject({ answered: 2, refused: 0 });
});

it('finds a header in row 20, and not in row 21', async () => {
  const under = (titles) => batch('straight', `${'Night shift,\n'.repeat(titles)}who,cards\nann,3 4`);
  expect((await under(19)).summary).toMatchObject({ format: 'csv', titleRows: 19, answered: 1, refused: 0 });
  expect((await under(20)).summary).toMatchObject({ format: 'lines', answered: 0 });
});

it('reads decimal commas in card columns', async () => {
  expect(await verdicts('card1;card2\n4,0;4,0\n4,5;6')).toEqual(['false', expect.stringContaining('"4.5"')]);
});

describe('columns', () => {
  it.each([
    ['no header', 'x,2,y,3\nx,2,y,2', '2,4', ['x,2,y,3,true,2 3,,,', 'x,2,y,2,false,,,pair,']],
    ['a header', 'Title\nx,y\n2,3', '1,2', [`x,y,${ADDED}`, '2,3,true,2 3,,,']],
    ['a header that reads as cards', 'S1,C1,S2,C2\n1,5,1,5', '2,4', [`S1,C1,S2,C2,${ADDED}`, '1,5,1,5,false,,,pair,']],
    [
      'names and several cards a cell',
      'Hole,The Board\nAs2d,"3c,4h"',
      'hole, the_board',
      [`Hole,The Board,${ADDED}`, 'As2d,"3c,4h",true,1 2 3 4,,,'],
    ],
    ['commas inside semicolons', 'a;2,3,3\nb;2,3,4', '2', ['a;2,3,3;false;;;pair;', 'b;2,3,4;true;2 3 4;;;']],
    ["pandas' own header", ',0,1\n0,2,3', '2,3', [`,0,1,${ADDED}`, '0,2,3,true,2 3,,,']],
    ['a separator hint', 'sep=,\n2,3', '1,2', ['2,3,true,2 3,,,']],
  ])('are found with %s', async (_, file, columns, expected) => {
    expect((await batch('straight', file, { columns })).lines).toEqual(expected);
  });

  it('do not turn a bad first row into a header', async () => {
    expect((await batch('straight', 'a,9 1O J\nb,2 3', { columns: '2' })).summary).toMatchObject({
      answered: 1,
      refused: 1,
    });
    expect((await batch('straight', 'a,oops\nb,2 3', { columns: '2', header: false })).summary.refused).toBe(1);
  });

  it.each([
    ['a,1O 4 5 X\nb,2 3', 1],
    ['a,\nb,A K Q J X\nc,2 3', 2],
    ['a,2 3\nb,2,2', 1],
  ])('give errors in place for %j', async (file, refused) => {
    expect((await batch('straight', file, { columns: '2' })).summary).toEqual({
      format: 'csv',
      header: false,
      columns: [2],
      rows: refused + 1,
      answered: 1,
      refused,
    });
  });

  it('need to be told whether clubs above clubs are a header', async () => {
    const run = (header) => batch('straight', 'c1,c2\nc5,c9', { columns: '1,2', ...header });
    await expect(run()).rejects.toThrow('--no-header');
    expect([(await run({ header: true })).summary.rows, (await run({ header: false })).summary.rows]).toEqual([1, 2]);
  });
});

describe('quotes', () => {
  it('do not make one hand of the rows between two stray ones', async () => {
    expect(await verdicts('id,cards\n1,"3 4\n2,5 6"')).toEqual([expect.stringContaining('stray quote')]);
  });

  it('may span lines, and line numbers still count the file', async () => {
    expect(await verdicts('note,cards\n"a\n\n""b""",2 3\nc,x')).toEqual(['true', expect.stringMatching(/^line 5:/)]);
  });

  it.each([
    ['never closed', '"a,2 3', 'b', 2],
    ['met by a later quote', '"a,2 3', '"b"', 2],
    ['followed by text', '"a"b,2 3', 'b', 2],
    ['open for more than 64 KB', '"a,2 3', 'b', 20_000],
  ])('cost one row when %s', async (_, bad, name, others) => {
    const file = `who,cards\n${bad}\n${`${name},2 2\n`.repeat(others)}`;
    expect(await verdicts(file)).toEqual([expect.stringMatching(/^line 2: .*quote/), ...Array(others).fill('false')]);
  });
});

it('writes formulas as text, and leaves numbers alone', async () => {
  const formulas = ['=1+1', '+A1', '-2+3', '@SUM(A1)', ' =1', '\tx', '＝1'];
  const numbers = ['-10', '+5', '-1.5e3', '-.5'];
  const { lines } = await batch(
    'straight',
    ['=who,cards', ...[...formulas, ...numbers].map((cell) => `${cell},A`)].join('\n'),
  );
  expect(lines.map((line) => line.split(',')[0])).toEqual([
    ...['=who', ...formulas].map((cell) => `'${cell}`),
    ...numbers,
  ]);
});

it('carries any text through, wherever the chunks end', async () => {
  const text = fc.string({ unit: fc.constantFrom(...'a牛é🃏",; \n'), maxLength: 8 }).map((rest) => `x${rest}`);
  const sizes = fc.array(fc.integer({ min: 1, max: 9 }), { minLength: 1 });
  await fc.assert(
    fc.asyncProperty(
      fc.array(text, { minLength: 1 }),
      fc.constantFrom(',', ';', '\t'),
      sizes,
      async (notes, delimiter, chunks) => {
        const file = Papa.unparse([['note', 'cards'], ...notes.map((note) => [note, '2, 3'])], { delimiter });
        const output = await batch('straight', file, {}, { chunks });
        const { data } = Papa.parse(output.text, { delimiter, newline: '\n', header: true, skipEmptyLines: true });
        expect(data.map((row) => [row.note, row.straight])).toEqual(notes.map((note) => [note, 'true']));
      },
    ),
  );
});
