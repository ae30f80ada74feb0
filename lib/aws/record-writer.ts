import { DynamoDBClient, PutItemCommand } from '@aws-sdk/client-dynamodb';
import type { QueryRecord } from '../log/record.ts';
import { ONE_TRY, timeouts } from './client-settings.ts';
import { toItem } from './record-item.ts';

export type RecordWriter = (record: QueryRecord, signal?: AbortSignal) => Promise<void>;

export interface LogTable {
  readonly name: string;
  readonly retentionDays: number;
}

/** Use `retry` only where nobody is waiting for an answer. */
export function makeRecordWriter(table: LogTable, { retry }: { retry: boolean }): RecordWriter {
  const client = new DynamoDBClient(retry ? timeouts(3000) : ONE_TRY);
  return async (record, abortSignal) => {
    const put = new PutItemCommand({ TableName: table.name, Item: toItem(record, table.retentionDays) });
    await client.send(put, { abortSignal });
  };
}
