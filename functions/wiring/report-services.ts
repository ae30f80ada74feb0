import { makeBucket } from '../../lib/aws/bucket.ts';
import { makeRecordReader } from '../../lib/aws/record-reader.ts';
import { makeTelemetry } from '../../lib/aws/telemetry.ts';
import type { ReportServices } from '../../lib/jobs/daily-report.ts';
import { TimeZone } from '../../lib/report/days.ts';
import { logTableFromEnv, required } from './settings.ts';

export function reportServicesFromEnv(): ReportServices {
  const bucketName = required('BATCH_BUCKET');
  return {
    reader: makeRecordReader(required('QUERY_TABLE'), { retry: true }),
    bucket: makeBucket(bucketName),
    bucketName,
    telemetry: makeTelemetry(),
    zone: new TimeZone(process.env.REPORT_TIME_ZONE),
    dealtOrder: process.env.REPORT_DEALT_ORDER === 'true',
    blindBanker: process.env.REPORT_BLIND_BANKER === 'true',
    retentionDays: logTableFromEnv().retentionDays,
  };
}
