// What became of each `ref` of a log.
import { keptName, type AuditedRound, type Named } from '../round.ts';
import { hashOfHands, hashOfText, HashTable, hashWith, type Hash } from './hashes.ts';

const MOST_LISTED = 20;

export class Refs {
  conflicts = 0;
  readonly firstConflicts: string[] = [];
  /** To a hash of the cards that it was first settled with. */
  private readonly settled = new HashTable();
  private readonly conflicting = new HashTable();
  /** Of the calls that were refused for want of suits. */
  private readonly unsuited: (Hash | undefined)[] = [];

  addSettled(call: Named, { hands }: AuditedRound): void {
    const key = keyOf(call);
    if (!key) return;
    const [cards, earlier] = [hashOfHands(hands, 1), this.settled.get(key)];
    if (earlier === undefined) this.settled.set(key, cards);
    else if (earlier !== cards && this.conflicting.set(key) && this.conflicts++ < MOST_LISTED)
      this.firstConflicts.push(keptName(call.ref!));
  }

  addUnsuited(call: Named): void {
    this.unsuited.push(keyOf(call));
  }

  /** The rounds that were refused for want of suits, and never sent again with them. */
  countMissing(): number {
    return this.unsuited.filter((key) => !key || this.settled.get(key) === undefined).length;
  }
}

function keyOf({ caller, ref }: Named): Hash | undefined {
  return ref === undefined ? undefined : hashWith((seed) => hashOfText(ref, hashOfText(caller, seed)));
}
