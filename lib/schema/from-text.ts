import { splitWords } from '../cards/words.ts';
import { kindOf, parseJson, type Fields } from './fields.ts';

/**
 * Gives URL parameters, flags and object metadata the types that their fields have in JSON. Text that does not fit
 * is passed on as it is, for the schema to refuse.
 */
export function fromText(schema: Fields, texts: Readonly<Record<string, string | undefined>>): Record<string, unknown> {
  return Object.fromEntries(
    Object.entries(texts).map(([name, text = '']) => [
      name,
      Object.hasOwn(schema.entries, name) ? convert(name, text, kindOf(schema.entries[name]!)) : text,
    ]),
  );
}

function convert(name: string, text: string, kind: string): unknown {
  switch (kind) {
    case 'number':
      return /^-?\d+(\.\d+)?$/.test(text) ? Number(text) : text;
    case 'boolean':
      return /^(true|false)$/i.test(text) ? text.toLowerCase() === 'true' : text;
    case 'array':
      return splitWords(text).map((word) => convert(name, word, 'number'));
    case 'setting':
    case 'roster':
      return /^\s*[[{]/.test(text) ? parseJson(text, `"${name}"`, { field: name }) : text;
    default:
      return text;
  }
}
