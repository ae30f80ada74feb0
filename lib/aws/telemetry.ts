import { Logger } from '@aws-lambda-powertools/logger';
import { Metrics, MetricUnit } from '@aws-lambda-powertools/metrics';
import type { Telemetry } from '../log/telemetry.ts';

/** JSON lines and embedded metrics on standard output, which need no call to CloudWatch. */
export function makeTelemetry(): Telemetry {
  const metrics = new Metrics({ namespace: 'Bullrun' });
  let logger: Logger | undefined;
  return {
    log(level, message, details) {
      logger ??= new Logger();
      logger[level](message, details);
    },
    count(metric, amount = 1) {
      metrics.addMetric(metric, MetricUnit.Count, amount).publishStoredMetrics();
    },
  };
}
