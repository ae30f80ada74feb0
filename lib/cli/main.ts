#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { InputError, printable } from '../cards/input-error.ts';
import { QUERIES } from '../queries/all.ts';
import { addBatchCommand } from './batch-command.ts';
import { isInterrupt } from './interrupt.ts';
import { hasReaderLeft } from './output.ts';
import { addQueryCommand, exampleOf } from './query-command.ts';
import { addRulesCommand } from './rules-command.ts';

const BAD_USAGE = 2;

const SYSTEM_FAULTS: Readonly<Record<string, string>> = {
  ENOENT: 'There is no such file or folder',
  EACCES: 'Permission is denied',
  ENOSPC: 'The disk is full',
};

function fail(error: unknown): void {
  const { code = '', path, syscall, message } = error as NodeJS.ErrnoException;

  if (isInterrupt(error as Error)) {
    process.kill(process.pid, 'SIGINT');
    return;
  }
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : BAD_USAGE;
    return;
  }
  process.exitCode = BAD_USAGE;
  if (error instanceof InputError) console.error(`bullrun: ${printable(message)}`);
  else if (syscall) console.error(printable(`bullrun: ${SYSTEM_FAULTS[code] ?? message}${path ? `: "${path}"` : ''}.`));
  else console.error(error);
}

const program = new Command('bullrun')
  .description('Answers questions about card hands.')
  .version(manifest.version)
  .showHelpAfterError('Add --help to see the options.')
  .configureOutput({ outputError: (text, write) => write(text.split('\n').map(printable).join('\n')) })
  .exitOverride()
  .addHelpText(
    'after',
    `
Cards are ranks (1 to 13, or A, T, J, Q, K; 0 or joker for a joker), with or without a suit: 10h, ♠A, 黑桃K.

Examples:
${QUERIES.map((query) => `  ${exampleOf(query)}`).join('\n')}
  bullrun batch expectation hands.csv --out answers.csv`,
  );
for (const query of QUERIES) addQueryCommand(program, query);
addRulesCommand(program);
addBatchCommand(program);

for (const stream of [process.stdout, process.stderr]) {
  stream.on('error', (error: NodeJS.ErrnoException) => {
    if (hasReaderLeft(error)) return;
    fail(error);
    process.exit();
  });
}
await program.parseAsync().catch(fail);
