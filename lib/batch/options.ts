import * as v from 'valibot';
import { described, fields, flag, kindOf, oneOf, parseFields, without, type Fields } from '../schema/fields.ts';

export const FORMATS = ['counted', 'lines', 'csv', 'jsonl', 'json'] as const;
export type FormatName = (typeof FORMATS)[number];

export const SEPARATORS = { comma: ',', semicolon: ';', tab: '\t', pipe: '|', space: ' ' } as const;

/** This matches a comma-separated list in which no item is blank or 0. */
const NO_BLANK_OR_ZERO = /^(?!(.*,)?\s*0*\s*(,|$))/;

function isEncoding(label: string): boolean {
  try {
    return new TextDecoder(label).encoding !== '';
  } catch {
    return false;
  }
}

/** These options say how to read a file, and are the same for every task. */
export const fileFields = fields({
  format: v.optional(described(oneOf(FORMATS), `The form of the file: ${FORMATS.join(', ')}`)),
  columns: v.optional(
    described(
      v.pipe(v.string(), v.regex(NO_BLANK_OR_ZERO, 'names, or positions from 1, with commas between them')),
      'The columns that hold the cards: names, or positions from 1',
    ),
  ),
  header: v.optional(described(flag(), 'Whether the first row is a header, where the file does not show it')),
  separator: v.optional(
    described(
      oneOf(Object.keys(SEPARATORS) as (keyof typeof SEPARATORS)[]),
      "A table's separator: comma, semicolon, tab, pipe or space",
    ),
  ),
  keep: v.optional(
    described(
      v.pipe(v.string(), v.regex(NO_BLANK_OR_ZERO, 'names of fields, with commas between them')),
      'Fields of a JSON row to echo in its answer',
    ),
  ),
  encoding: v.optional(
    described(
      v.pipe(v.string(), v.check(isEncoding, 'an encoding, such as utf-8, gb18030 or big5')),
      'The encoding of a file with no byte-order mark, such as big5',
    ),
  ),
  bom: v.optional(described(flag(), 'Whether the result starts with a byte-order mark, by which Excel knows UTF-8')),
});

export type FileOptions = v.InferOutput<typeof fileFields>;

export function keptFields({ keep }: FileOptions): string[] {
  return keep?.split(',').map((field) => field.trim()) ?? [];
}

/** Warns of the options that change nothing in a file of this format. */
export function idleOptions(options: FileOptions, format: FormatName, hasHeader: boolean): string[] {
  const isJson = format === 'json' || format === 'jsonl';
  const isIdle = { keep: !isJson, separator: format !== 'csv', header: isJson };
  const warnings = Object.entries(isIdle)
    .filter(([name, idle]) => idle && name in options)
    .map(
      ([name]) =>
        `"${name}" is for ${name === 'keep' ? 'JSON' : 'tables'}, and was ignored: the file was read as ${format}.`,
    );
  if (options.header === false && hasHeader)
    warnings.push('"header" (--no-header) was ignored, because the cards were found by their headings.');
  return warnings;
}

/** Gives the schema of all batch options: the task's own, which apply to each row, and the file options. */
export function batchFields(task: { readonly request: Fields }): Fields {
  const own = Object.entries(task.request.entries).filter(([, field]) => kindOf(field) !== 'hand');
  return fields({
    ...Object.fromEntries(own.map(([name, field]) => [name, v.optional(field)])),
    ...fileFields.entries,
  });
}

export function splitOptions(
  task: { readonly request: Fields },
  options: Readonly<Record<string, unknown>>,
): [FileOptions, Record<string, unknown>] {
  parseFields(batchFields(task), options);
  const ofTask = without(options, Object.keys(fileFields.entries));
  return [parseFields(fileFields, without(options, Object.keys(ofTask))), ofTask];
}
