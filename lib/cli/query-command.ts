import type { Command } from 'commander';
import type { Query } from '../queries/query.ts';
import { addFlag, descriptionOf, readFlags, toFlag } from './flags.ts';

/** `bullrun QUERY CARDS... --flags`, all from the query's own definition. */
export function addQueryCommand(program: Command, query: Query): void {
  const { cards, ...options } = query.request.entries;
  const command = program.command(query.name).description(query.summary);
  if (cards) command.argument(cards.type === 'optional' ? '[cards...]' : '<cards...>', descriptionOf(cards));
  for (const [name, field] of Object.entries(options)) addFlag(command, name, field);

  command
    .option('--json', 'Print the answer as JSON')
    .addHelpText('after', `\nExample:\n  ${exampleOf(query)}`)
    .action(() => {
      const { json, ...flags } = command.opts<Record<string, string | boolean>>();
      const request = readFlags(query.request, flags);
      if (command.args.length > 0) request.cards = command.args.join(' ');
      const answer = query.answer(request);
      process.stdout.write(`${json ? JSON.stringify(answer) : query.describe(answer)}\n`);
    });
}

export function exampleOf({ name, example }: Query): string {
  const words = Object.entries(example).map(([field, value]) => {
    const text = String(value);
    return field === 'cards' ? text : `${toFlag(field)} ${text.includes(' ') ? `"${text}"` : text}`;
  });
  return ['bullrun', name, ...words].join(' ');
}
