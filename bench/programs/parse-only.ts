// Parses a file with the parser that Bullrun uses for its form, and prints how many rows it has.
import { createReadStream } from 'node:fs';

const [form, file = ''] = process.argv.slice(2);
const input = createReadStream(file, 'utf8');
let rows = 0;

if (form !== 'jsonl') {
  const { default: Papa } = await import('papaparse');
  await new Promise((complete) => {
    Papa.parse(input, { delimiter: ',', chunk: ({ data }) => (rows += data.length), complete });
  });
  rows--;
} else {
  let unfinished = '';
  for await (const chunk of input as AsyncIterable<string>) {
    const lines = (unfinished + chunk).split('\n');
    unfinished = lines.pop()!;
    for (const line of lines) if (JSON.parse(line) !== undefined) rows++;
  }
}
console.log(JSON.stringify({ rows }));
