import { InvalidArgumentError, type Command } from 'commander';

export interface Seat {
  cards: string;
  stake?: number;
}

/** `--player CARDS --stake N`, repeated, stands for a list of players. Gives a reader for that list. */
export function addPlayerFlags(command: Command): () => Seat[] {
  const seats: Seat[] = [];
  let usualStake: number | undefined;
  command
    .requiredOption('--player <cards>', "A player's five cards; repeat it for up to nine players", (cards) =>
      seats.push({ cards }),
    )
    .option('--stake <n>', 'The stake of the --player before it; before any --player, of all (default: 1)', (text) => {
      if (!/^\d+$/.test(text)) throw new InvalidArgumentError('A stake is a whole number.');
      const seat = seats.at(-1);
      if (seat?.stake !== undefined) throw new InvalidArgumentError('Put each --stake right after its --player.');
      if (seat) seat.stake = Number(text);
      else usualStake = Number(text);
    });
  return () => seats.map((seat) => ({ stake: usualStake ?? 1, ...seat }));
}

export function playerFlagsOf(seats: readonly Seat[]): string {
  return seats
    .map(({ cards, stake }) => `--player "${cards}"${stake === undefined ? '' : ` --stake ${stake}`}`)
    .join(' ');
}
