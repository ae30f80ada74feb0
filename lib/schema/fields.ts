import * as v from 'valibot';
import type { Hand } from '../cards/card.ts';
import { InputError, printable, quote, whereOf, type Where } from '../cards/input-error.ts';

// These helpers build valibot schemas for requests, and turn their issues into InputErrors. A schema's message is a
// noun phrase: `a whole number from 1 to 5` becomes `"bid" must be a whole number from 1 to 5, not 9.`

export type Fields = v.GenericSchema & { readonly entries: Readonly<Record<string, v.GenericSchema>> };

/** Checks only the outer shape, because the card parser explains a bad card better than a schema can. */
export function isHand(input: unknown): input is Hand {
  return typeof input === 'string' || Array.isArray(input);
}

/** A field's form tells flags, URLs and files how to read it, where its JSON type does not say enough. */
export type FieldForm =
  /** A 'hand' is the hand that a request or a seat is about, and 'cards' are any other cards. */
  | { readonly kind: 'hand' | 'cards' }
  /** A setting is the name of a preset, or an object. */
  | { readonly kind: 'setting'; readonly presets: readonly string[] }
  /** The field is one seat or a list of seats. `each` names one seat, and so its flag, such as `player`. */
  | { readonly kind: 'seat' | 'seats'; readonly each: string; readonly seat: Fields }
  /** A roster is a list of people that is too long for flags, and so is always JSON. */
  | { readonly kind: 'roster' }
  /** The field takes a number, or a word in its place. */
  | { readonly kind: 'number' }
  /** Pairs are text such as `a=1,b=2`. */
  | { readonly kind: 'pairs' };

export function declared<Input, Output>(
  schema: v.GenericSchema<Input, Output>,
  form: FieldForm,
  description: string,
): v.GenericSchema<Input, Output> {
  return annotated(schema, v.metadata({ form }), v.description(description));
}

/** Puts metadata in `pipe`, where valibot looks for it, without the run-time cost of a real `v.pipe`. */
function annotated<Input, Output>(
  schema: v.GenericSchema<Input, Output>,
  ...notes: v.GenericMetadata<Output>[]
): v.GenericSchema<Input, Output> {
  return Object.assign({}, schema, { pipe: [schema, ...notes] });
}

function unwrapped(field: v.GenericSchema): v.GenericSchema {
  return 'wrapped' in field ? unwrapped(field.wrapped as v.GenericSchema) : field;
}

export function formOf(field: v.GenericSchema): FieldForm | undefined {
  return (v.getMetadata(unwrapped(field)) as { form?: FieldForm }).form;
}

/** Gives the kind that a field declares, or else its JSON type, such as `number`. */
export function kindOf(field: v.GenericSchema): string {
  return formOf(field)?.kind ?? unwrapped(field).type;
}

export function descriptionOf(field: v.GenericSchema): string {
  return v.getDescription(unwrapped(field)) ?? '';
}

export function hand(description: string, kind: 'hand' | 'cards' = 'hand'): v.GenericSchema<Hand> {
  return declared(v.custom<Hand>(isHand, 'an array of cards, or a string of them'), { kind }, description);
}

export function wholeNumber(min: number, max: number = Number.MAX_SAFE_INTEGER): v.GenericSchema<number> {
  const range = max === Number.MAX_SAFE_INTEGER ? `of at least ${min}` : `from ${min} to ${max}`;
  const message = `a whole number ${min === Number.MIN_SAFE_INTEGER ? `of at most ${max}` : range}`;
  const tooLarge = max === Number.MAX_SAFE_INTEGER ? `a whole number of at most ${max}` : message;
  return v.pipe(v.number(message), v.integer(message), v.minValue(min, message), v.maxValue(max, tooLarge));
}

/** No query changes its arguments, so a caller's list may be read-only. */
export type List<Input, Output = Input> = v.GenericSchema<readonly Input[], Output[]>;

/** `items` is the plural noun for the error message, as in "a list of 1 to 9 players". */
export function listOf<Input, Output>(
  item: v.GenericSchema<Input, Output>,
  fewest: number,
  most: number,
  items: string,
): List<Input, Output> {
  const list = `a list of ${fewest} to ${most} ${items}`;
  return v.pipe(v.array(item, list), v.minLength(fewest, list), v.maxLength(most, list));
}

export function oneOf<const Name extends string>(names: readonly Name[]): v.GenericSchema<Name> {
  return v.picklist(names, `one of ${names.join(', ')}`);
}

export function flag(): v.GenericSchema<boolean> {
  return v.boolean('true or false');
}

export function described<Input, Output>(
  schema: v.GenericSchema<Input, Output>,
  description: string,
): v.GenericSchema<Input, Output> {
  return annotated(schema, v.description(description));
}

const NO_OBJECT = v.custom<never>(() => false, 'an object');

/** To valibot a list or a Map is an object too, and would pass for one whose fields are all optional. */
function isCollection(input: unknown): boolean {
  return typeof input === 'object' && input !== null && Symbol.iterator in input;
}

export function withoutCollections<Input, Output>(
  schema: v.GenericSchema<Input, Output>,
): v.GenericSchema<Input, Output> {
  return v.lazy((input) => (isCollection(input) ? NO_OBJECT : schema));
}

type StrictObject<Entries extends v.ObjectEntries> = v.StrictObjectSchema<Entries, undefined>;

export type FieldsOf<Entries extends v.ObjectEntries> = v.GenericSchema<
  v.InferInput<StrictObject<Entries>>,
  v.InferOutput<StrictObject<Entries>>
> & { readonly entries: Entries };

/** Gives the schema of an object with these fields and no others. */
export function fields<const Entries extends v.ObjectEntries>(entries: Entries): FieldsOf<Entries> {
  const names = Object.keys(entries).join(', ') || 'none';
  const object = v.strictObject(entries, (issue) => (issue.expected === 'never' ? names : 'an object'));
  return { ...withoutCollections(object), entries };
}

/** Drops a request's null fields. No valid field is deeper than `depth`, but bad input may nest without limit. */
export function withoutNulls(request: unknown, depth: number = 5): unknown {
  if (depth === 0) return request;
  if (Array.isArray(request)) return request.map((item) => withoutNulls(item, depth - 1));
  if (!isRecord(request) || isCollection(request)) return request;
  const given = Object.entries(request).filter(([, value]) => value !== null);
  return Object.fromEntries(given.map(([name, value]) => [name, withoutNulls(value, depth - 1)]));
}

export function without(given: Readonly<Record<string, unknown>>, names: readonly string[]): Record<string, unknown> {
  return Object.fromEntries(Object.entries(given).filter(([name]) => !names.includes(name)));
}

export function isRecord(input: unknown): input is Record<string, unknown> {
  return typeof input === 'object' && input !== null && !Array.isArray(input);
}

function checkIsRecord(input: unknown, subject: string): asserts input is Record<string, unknown> {
  if (!isRecord(input)) throw new InputError('invalid-request', `${subject} must be an object, not ${quote(input)}.`);
}

/**
 * Checks `input` against `schema`, and throws the most informative issue as an InputError. A null in an optional field
 * counts as absent, since clients in other languages write it that way.
 */
export function parseFields<Schema extends Fields>(
  schema: Schema,
  input: unknown,
  subject: string = 'The request',
): v.InferOutput<Schema> {
  checkIsRecord(input, subject);
  const result = v.safeParse(schema, input);
  if (result.success) return result.output;

  const faults = faultsIn(result.issues);
  // A misspelt name is both unknown and missing, and the unknown one shows the mistake.
  const unknown = faults.find(({ issue }) => isUnknownField(issue));
  if (unknown || faults.every(({ issue }) => issue.input !== null)) throw refusalFor(unknown ?? faults[0]!, schema);

  // Nulls are looked for only now, so that a request without any pays nothing for them.
  const retried = v.safeParse(schema, withoutNulls(input));
  if (retried.success) return retried.output;
  const [fault] = faultsIn(retried.issues);
  // A required field that was null is not missing, and the first try says what it must be.
  throw refusalFor(faults.find(({ path }) => path.join() === fault!.path.join()) ?? fault!, schema);
}

type Issue = v.BaseIssue<unknown>;

type Path = readonly unknown[];

interface Fault {
  readonly issue: Issue;
  readonly path: Path;
}

/** Flattens issues. A union's issue is replaced by its inner issues that name a field, since they say more. */
function faultsIn(issues: readonly Issue[], parent: Path = []): Fault[] {
  return issues.flatMap((issue) => {
    const path = [...parent, ...(issue.path ?? []).map(({ key }) => key)];
    const withinUnion = issue.issues?.filter((inner) => inner.path) ?? [];
    return withinUnion.length > 0 ? faultsIn(withinUnion, path) : { issue, path };
  });
}

function refusalFor({ issue, path }: Fault, schema: Fields): InputError {
  const name = formatPath(path);
  const place = placeOf(path, schema);
  if (isUnknownField(issue)) {
    const message = `Unknown field ${quote(name)}. The fields here are: ${issue.message}.`;
    return new InputError('unknown-field', message, whereOf(place));
  }
  if (issue.path?.at(-1)?.origin === 'key') {
    return new InputError('missing-field', `The field "${name}" is missing.`, whereOf(place));
  }
  const message = `"${printable(name)}" must be ${issue.message}, not ${quote(issue.input)}.`;
  return new InputError('invalid-field', message, whereOf({ ...place, given: issue.input }));
}

function formatPath(path: Path): string {
  return path.reduce<string>(
    (text, key) => (typeof key === 'number' ? `${text}[${key}]` : `${text}${text && '.'}${String(key)}`),
    '',
  );
}

/** Inside a seat, a field is named from that seat: `players[0].stake` is the `stake` of seat 1. */
function placeOf(path: Path, { entries }: Fields): Pick<Where, 'field' | 'seat'> {
  const name = String(path[0]);
  const index = path[1];
  const kind = Object.hasOwn(entries, name) ? kindOf(entries[name]!) : undefined;
  if (kind === 'seat') return { field: formatPath(path.slice(1)) || name, seat: 'banker' };
  if ((kind === 'seats' || kind === 'roster') && typeof index === 'number')
    return { field: formatPath(path.slice(2)) || name, seat: index + 1 };
  return { field: formatPath(path) };
}

function isUnknownField(issue: Issue): boolean {
  return issue.expected === 'never';
}

export function parseJson(text: string, subject: string, where?: Where): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    // V8 may end its message with an excerpt of the text, which can be a piece of an API key.
    const fault = (error as Error).message.replace(/, (\.\.\.)?".*/s, '');
    throw new InputError('invalid-json', `${subject} is not valid JSON: ${printable(fault)}.`, where);
  }
}

/** Builds the request for a library call such as `odds(cards, options)`. */
export function withCards(cards: unknown, options: unknown): object {
  checkIsRecord(options, 'The options');
  if ('cards' in options)
    throw new InputError('unknown-field', '"cards" is the first argument, and not an option.', { field: 'cards' });
  return { cards, ...options };
}
