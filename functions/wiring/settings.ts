import type { LogTable } from '../../lib/aws/record-writer.ts';

const DEFAULT_RETENTION_DAYS = 30;

export function required(name: string): string {
  const value = process.env[name];
  if (!value) throw new Error(`The environment variable ${name} is not set.`);
  return value;
}

/** A missing table name does not stop a function: its records fall through to the next step of the log. */
export function logTableFromEnv(): LogTable {
  const days = Number(process.env.LOG_RETENTION_DAYS);
  return { name: process.env.QUERY_TABLE ?? '', retentionDays: days > 0 ? days : DEFAULT_RETENTION_DAYS };
}
