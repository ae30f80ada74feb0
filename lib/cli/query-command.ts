import type { Command } from 'commander';
import { InputError } from '../cards/input-error.ts';
import type { Query } from '../queries/query.ts';
import { addFlag, descriptionOf, readFlags, toFlag } from './flags.ts';
import { addPlayerFlags, playerFlagsOf, type Seat } from './player-flags.ts';

/** `bullrun QUERY CARDS... --flags`, all from the query's own definition. */
export function addQueryCommand(program: Command, query: Query): void {
  const { cards, players, ...options } = query.request.entries;
  const command = program.command(query.name).description(query.summary);
  if (cards) command.argument(cards.type === 'optional' ? '[cards...]' : '<cards...>', descriptionOf(cards));
  for (const [name, field] of Object.entries(options)) addFlag(command, name, field);
  const readPlayers = players && addPlayerFlags(command);

  command
    .option('--json', 'Print the answer as JSON')
    .addHelpText('after', `\nExample:\n  ${exampleOf(query)}`)
    .action(() => {
      const { json, ...flags } = command.opts<Record<string, string | boolean>>();
      refuseSpiltList(program.args, command.args);
      const given = Object.entries(flags).filter(([name]) => name in options);
      const request = readFlags(query.request, Object.fromEntries(given));
      if (readPlayers) request.players = readPlayers();
      if (command.args.length > 0) request.cards = command.args.join(' ');
      const answer = query.answer(request);
      process.stdout.write(`${json ? JSON.stringify(answer) : query.describe(answer)}\n`);
    });
}

/** In `odds 10 4 5 Q --seen A A`, the second ace would otherwise join the hand. */
function refuseSpiltList(words: readonly string[], cards: readonly string[]): void {
  words.forEach((word, at) => {
    const after = words[at + (word.includes('=') ? 1 : 2)];
    const followsCards = words.slice(1, at).includes(cards[0] ?? '');
    if (/^--(seen|wild)(=|$)/.test(word) && followsCards && after !== undefined && !after.startsWith('-')) {
      throw new InputError(
        'invalid-field',
        `Put quotes around the cards of ${word.split('=')[0]!}, and keep the hand together.`,
      );
    }
  });
}

export function exampleOf({ name, example }: Query): string {
  const words = Object.entries(example).map(([field, value]) => {
    if (field === 'players') return playerFlagsOf(value as Seat[]);
    const text = String(value);
    return field === 'cards' ? text : `${toFlag(field)} ${text.includes(' ') ? `"${text}"` : text}`;
  });
  return ['bullrun', name, ...words].join(' ');
}
