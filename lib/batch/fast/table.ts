// A fast path for table rows with plain cards and plain cells. Such a row is written back as it came, but for needless
// quotes, so its bytes are copied and no cell becomes a string.
import { MAX_ROW_BYTES } from '../stream/blocks.ts';
import { Byte } from '../stream/bytes.ts';
import type { TableLayout } from '../csv/layout.ts';
import { LONGEST_ANSWER, type CellWriter } from './answer-cells.ts';
import { PlainRow } from './plain-row.ts';
import type { Scanner } from './scanner.ts';

export function makeTableScanner(
  layout: TableLayout,
  writeCells: CellWriter,
  input: DataView,
  output: DataView,
): Scanner {
  const row = new PlainRow(layout);

  return (start) => {
    const room = output.byteLength - LONGEST_ANSWER;
    let end = start;
    let rows = 0;
    let written = 0;
    for (;;) {
      const last = row.read(input, end);
      if (last < 0 || last - end > MAX_ROW_BYTES || written + last - end > room) break;
      const lineFeed = input.getUint8(last) === Byte.CR ? last + 1 : last;
      if (input.getUint8(lineFeed) !== Byte.LF) break;

      let copied = written;
      for (let from = end, quote = 0; quote <= row.quotes; quote++) {
        const to = quote < row.quotes ? row.needlessQuotes[quote]! : last;
        // Four bytes at a time. What is copied past the end is then overwritten.
        for (let at = from; at < to; at += 4) output.setUint32(copied + at - from, input.getUint32(at));
        copied += to - from;
        from = to + 1;
      }
      const ended = writeCells(row, output, copied);
      if (ended < 0) break;
      written = ended;
      rows++;
      end = lineFeed + 1;
    }
    return { end, rows, written };
  };
}
