import { AUDIT, readAuditOptions } from '../../audit/definition.ts';
import { KING } from '../../cards/card.ts';
import { HAND_SIZE } from '../../niuniu/types.ts';
import { codecOf } from '../../queries/card-ids.ts';
import type { Plan } from '../forms/choose.ts';
import { JsonLinesForm } from '../forms/json.ts';
import { keptFields, type FileOptions } from '../options.ts';
import { cardColumnsIn, readMap } from './map.ts';

export const ANSWER_HEADINGS: readonly string[] = ['type', 'net', 'difference'];

/** The audit itself is loaded only once a file needs it. */
export function planAudit(given: unknown, fileOptions: FileOptions): Plan {
  const options = readAuditOptions(given);
  const map = readMap(options.map);
  return {
    needs: {
      name: AUDIT.name,
      rows: 'rounds',
      codec: codecOf(options.cardIds),
      size: HAND_SIZE,
      highestRank: KING,
      columns: cardColumnsIn(map, fileOptions.columns),
      answerHeadings: ANSWER_HEADINGS,
      options: Object.keys(AUDIT.request.entries).filter(
        (name) => name !== 'rules' && name !== 'game' && name !== 'map',
      ),
      lacksLength: false,
    },
    async makeForm(detected, summary) {
      const { statisticsReady } = await import('../../audit/fairness.ts');
      await statisticsReady;
      if (detected.format !== 'csv') {
        const { AuditLines } = await import('./json.ts');
        return new JsonLinesForm(new AuditLines(options, keptFields(fileOptions), summary));
      }
      const [{ TableForm }, { AuditRows }, { AuditColumns }] = await Promise.all([
        import('../forms/table.ts'),
        import('./table.ts'),
        import('./columns.ts'),
      ]);
      const columns = new AuditColumns(detected.layout, options, map, ANSWER_HEADINGS);
      return new TableForm(detected.layout, (writer) => new AuditRows(columns, options, writer, summary), summary);
    },
  };
}
