import * as v from 'valibot';

type Matcher = (given: unknown) => boolean;

interface Entry<Result> {
  /** Our own copy, which no caller can change. */
  readonly key: unknown;
  readonly matches: Matcher;
  /** Takes any input, and gives `key` for it. */
  readonly toKey: v.GenericSchema;
  readonly result: Result;
}

/**
 * The few results that were last asked for, by the value of JSON-like data. A caller may write the same rules anew for
 * every call, or change one object between calls. Comparing is several times quicker than making a text key.
 */
export class ValueCache<Result> {
  /** The latest first. */
  private readonly entries: Entry<Result>[] = [];

  /** With `fieldOrder`, two objects that have their fields in different orders are different values. */
  constructor(
    private readonly capacity: number,
    private readonly heeds: { readonly fieldOrder?: boolean } = {},
  ) {}

  /** `schema`, skipped for a value that is here already. That comes out as our copy, which `get` knows on sight. */
  trusting<Value>(schema: v.GenericSchema<Value>): v.GenericSchema<Value> {
    return v.lazy(
      (input) => (this.entries[this.placeOf(input)]?.toKey as v.GenericSchema<Value> | undefined) ?? schema,
    );
  }

  get(key: unknown, make: () => Result): Result {
    const { entries } = this;
    const at = this.placeOf(key);
    if (at === entries.length) entries.unshift(makeEntry(key, make(), this.heeds.fieldOrder ?? false));
    else if (at > 0) entries.unshift(entries.splice(at, 1)[0]!);
    if (entries.length > this.capacity) entries.pop();
    return entries[0]!.result;
  }

  /** One past the last entry, for a key that is not here. */
  private placeOf(key: unknown): number {
    const { entries } = this;
    let at = 0;
    while (at < entries.length && entries[at]!.key !== key && !entries[at]!.matches(key)) at++;
    return at;
  }
}

function makeEntry<Result>(given: unknown, result: Result, isOrdered: boolean): Entry<Result> {
  const key = copyOf(given);
  return {
    key,
    matches: matcherOf(key, isOrdered),
    toKey: v.pipe(
      v.unknown(),
      v.transform(() => key),
    ),
    result,
  };
}

type Data = Readonly<Record<string, unknown>>;

function isData(value: unknown): value is Data {
  return typeof value === 'object' && value !== null;
}

function copyOf(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(copyOf);
  if (!isData(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, copyOf(item)]));
}

function matcherOf(value: unknown, isOrdered: boolean): Matcher {
  if (!isData(value)) return (given) => given === value;
  if (Array.isArray(value)) {
    const items = value.map((item) => matcherOf(item, isOrdered));
    return (given) =>
      Array.isArray(given) && given.length === items.length && items.every((matches, at) => matches(given[at]));
  }
  const fields = new Map(Object.entries(value).map(([name, item]) => [name, matcherOf(item, isOrdered)]));
  const names = Object.keys(value);
  return (given) => {
    // Anything but a plain object may hold fields that a loop does not see.
    if (!isData(given) || given.constructor !== Object) return false;
    let count = 0;
    for (const name in given) {
      if ((isOrdered && name !== names[count]) || !fields.get(name)?.(given[name])) return false;
      count++;
    }
    return count === fields.size;
  };
}
