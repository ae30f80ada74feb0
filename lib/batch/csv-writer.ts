const FORMULA = /^(?:\s*[=+\-@＝＋－＠]|[\t\r\n])/;
const PLAIN_NUMBER = /^\s*[+-]?(?:\d[\d.,]*|\.\d+)(?:e[+-]?\d+)?%?\s*$/i;

/** Writes one cell. One that a spreadsheet would run as a formula gets a leading apostrophe, and so stays text. */
export function cellWriter(separator: string): (cell: string) => string {
  const needsQuotes = new RegExp(`["\\n\\r${separator}]`);
  return (cell) => {
    const text = FORMULA.test(cell) && !PLAIN_NUMBER.test(cell) ? `'${cell}` : cell;
    return needsQuotes.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
  };
}
