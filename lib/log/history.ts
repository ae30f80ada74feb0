import type { QueryRecord } from './record.ts';

/** Ids from `lowest` to `highest`, both included. */
export interface Search {
  readonly lowest: string;
  readonly highest: string;
  readonly query: string | undefined;
}

export interface ShardPage {
  /** Newest first, without expired records. A page may be short, or empty, and still not be the last. */
  readonly records: readonly QueryRecord[];
  /** The last id that was looked at, unless the shard has no more. */
  readonly reached: string | undefined;
}

export interface RecordReader {
  readonly shards: readonly string[];
  get(id: string, signal: AbortSignal): Promise<QueryRecord | undefined>;
  page(shard: string, search: Search, size: number, signal: AbortSignal): Promise<ShardPage>;
}

export interface Listing {
  readonly records: readonly QueryRecord[];
  /** Set when there may be more: they all have ids below this one. */
  readonly before?: string;
}

const LARGEST_SHARD_PAGE = 2000;

/** Lambda refuses a response past 6 MB, in which the body's JSON is escaped a second time. */
const LARGEST_PAGE_BYTES = 2_000_000;

/** A bound that every id below `id` is within, and `id` itself is not. */
export function justBelow(id: string): string {
  return id.slice(0, -1) + String.fromCharCode(id.charCodeAt(id.length - 1) - 1);
}

/** Merges the shards, newest first. Once `isOutOfTime`, it gives what is certain so far and where to go on from. */
export async function listRecords(
  reader: RecordReader,
  search: Search,
  limit: number,
  signal: AbortSignal,
  isOutOfTime: () => boolean,
): Promise<Listing> {
  const found: QueryRecord[] = [];
  let unfinished = reader.shards.map((shard) => ({ shard, highest: search.highest }));
  // Twice a shard's fair share is nearly always enough, and a filter that finds little makes the pages grow.
  let size = Math.ceil((2 * limit) / reader.shards.length) + 2;

  for (; ; size = Math.min(size * 4, LARGEST_SHARD_PAGE)) {
    const pages = await Promise.all(
      unfinished.map(async ({ shard, highest }) => ({
        shard,
        ...(await reader.page(shard, { ...search, highest }, size, signal)),
      })),
    );
    found.push(...pages.flatMap((page) => page.records));
    unfinished = pages.flatMap(({ shard, reached }) =>
      reached === undefined ? [] : [{ shard, highest: justBelow(reached) }],
    );

    // Below the highest point at which a shard stopped, that shard may hold records that we have not seen.
    const cut = pages.reduce((highest, { reached = '' }) => (reached > highest ? reached : highest), '');
    const certain = found.filter(({ id }) => id >= cut).sort((a, b) => (a.id < b.id ? 1 : -1));
    const fitting = countThatFit(certain, limit);
    if (certain.length > fitting) return { records: certain.slice(0, fitting), before: certain[fitting - 1]!.id };
    if (unfinished.length === 0) return { records: certain };
    if (isOutOfTime()) return { records: certain, before: cut };
  }
}

function countThatFit(records: readonly QueryRecord[], limit: number): number {
  let bytes = 0;
  const firstOver = records.findIndex(
    (record, at) => at === limit || (bytes += Buffer.byteLength(JSON.stringify(record))) > LARGEST_PAGE_BYTES,
  );
  return firstOver < 0 ? records.length : Math.max(1, firstOver);
}
