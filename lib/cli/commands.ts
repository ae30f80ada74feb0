import type { Command } from 'commander';
import { QUERIES } from '../queries/all.ts';
import { addBatchCommand } from './batch-command.ts';
import { addQueryCommand, exampleOf } from './query-command.ts';
import { addReportCommand } from './report-command.ts';
import { addRulesCommand } from './rules-command.ts';

export function addEveryCommand(program: Command): void {
  for (const query of QUERIES) addQueryCommand(program, query);
  addRulesCommand(program);
  addBatchCommand(program);
  addReportCommand(program);
  program.addHelpText(
    'after',
    () => `
Cards are ranks (1 to 13, or A, T, J, Q, K; 0 or joker for a joker), with or without a suit: 10h, ♠A, 黑桃K.

Examples:
${QUERIES.map((query) => `  ${exampleOf(query)}`).join('\n')}
  bullrun batch expectation hands.csv --out answers.csv`,
  );
}
