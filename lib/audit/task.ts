import { JsonLinesForm } from '../batch/forms/json.ts';
import { keptFields, type FileOptions } from '../batch/options.ts';
import type { Plan, Task } from '../batch/task.ts';
import { KING } from '../cards/card.ts';
import { HAND_SIZE } from '../niuniu/types.ts';
import { codecOf } from '../queries/card-ids.ts';
import { auditFields, readAuditOptions } from './options.ts';
import { cardColumnsIn, readMap } from './table/map.ts';

const ANSWER_HEADINGS: readonly string[] = ['type', 'net', 'difference'];

export const AUDIT: Task = { name: 'audit', request: auditFields, plan: planAudit };

/** The audit itself is loaded only once a file needs it. */
function planAudit(given: unknown, fileOptions: FileOptions): Plan {
  const options = readAuditOptions(given);
  const map = readMap(options.map);
  return {
    needs: {
      name: AUDIT.name,
      rows: 'records',
      adviceOnHeadings: 'An audit takes your own headings in --map, as in cards=HEADING,paid=HEADING.',
      codec: codecOf(options.cardIds),
      size: HAND_SIZE,
      highestRank: KING,
      columns: cardColumnsIn(map, fileOptions.columns),
      answerHeadings: ANSWER_HEADINGS,
      options: Object.keys(AUDIT.request.entries).filter((name) => !['rules', 'game', 'map'].includes(name)),
      lacksLength: false,
    },
    async makeForm(detected, summary) {
      const { statisticsReady } = await import('./checks/type-counts.ts');
      await statisticsReady;
      if (detected.format !== 'csv') {
        const { AuditLines } = await import('./json/lines.ts');
        return new JsonLinesForm(new AuditLines(options, keptFields(fileOptions), summary));
      }
      const [{ TableForm }, { AuditRows }, { AuditColumns }] = await Promise.all([
        import('../batch/forms/table.ts'),
        import('./table/rows.ts'),
        import('./table/columns.ts'),
      ]);
      const columns = new AuditColumns(detected.layout, options, map, ANSWER_HEADINGS);
      return new TableForm(detected.layout, (writer) => new AuditRows(columns, options, writer, summary), summary);
    },
  };
}
