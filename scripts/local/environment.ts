import { devNull } from 'node:os';

export const LOOPBACK = '127.0.0.1';
export const REGION = 'us-east-1';
const ACCOUNT = '000000000000';
const DUMMY_CREDENTIALS = { accessKeyId: 'local', secretAccessKey: 'local' };

const NO_ACCOUNT = {
  AWS_EC2_METADATA_DISABLED: 'true',
  AWS_CONFIG_FILE: devNull,
  AWS_SHARED_CREDENTIALS_FILE: devNull,
  // The SDK is pinned to a release that supports Node 20.
  AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED: 'true',
};

export interface Endpoints {
  readonly dynamodb: string;
  /** S3 and SQS share a server. */
  readonly s3AndSqs: string;
}

export function urlOf(port: number): string {
  return `http://${LOOPBACK}:${port}`;
}

export function queueArn(name: string): string {
  return `arn:aws:sqs:${REGION}:${ACCOUNT}:${name}`;
}

/** The URL by which fauxqs knows a queue. It is only a name: calls go to the endpoint. */
export function queueUrl(endpoint: string, name: string): string {
  return `http://sqs.${REGION}.localhost:${new URL(endpoint).port}/${ACCOUNT}/${name}`;
}

/** Sends every AWS service to loopback, with credentials that are worth nothing anywhere else. */
export function awsVariables({ dynamodb, s3AndSqs }: Endpoints): Record<string, string> {
  return {
    ...NO_ACCOUNT,
    AWS_REGION: REGION,
    AWS_ACCESS_KEY_ID: DUMMY_CREDENTIALS.accessKeyId,
    AWS_SECRET_ACCESS_KEY: DUMMY_CREDENTIALS.secretAccessKey,
    AWS_ENDPOINT_URL: s3AndSqs,
    AWS_ENDPOINT_URL_DYNAMODB: dynamodb,
    AWS_ENDPOINT_URL_S3: s3AndSqs,
    AWS_ENDPOINT_URL_SQS: s3AndSqs,
  };
}

/** Removes the user's own AWS settings and proxies from this process, and so from all that it starts. */
export function forgetAwsAccount(): void {
  for (const name of Object.keys(process.env)) {
    if (/^(AWS_|(https?|all)_proxy$)/i.test(name)) Reflect.deleteProperty(process.env, name);
  }
  Object.assign(process.env, NO_ACCOUNT);
}

export function pointAwsAt(endpoints: Endpoints): void {
  forgetAwsAccount();
  Object.assign(process.env, awsVariables(endpoints), {
    LOCAL_QUEUE_PREFIX: queueUrl(endpoints.s3AndSqs, ''),
    // Metric lines are for CloudWatch, and only clutter a terminal.
    POWERTOOLS_METRICS_DISABLED: 'true',
  });
}

export function clientSettings(endpoint: string): {
  endpoint: string;
  region: string;
  credentials: typeof DUMMY_CREDENTIALS;
} {
  return { endpoint, region: REGION, credentials: { ...DUMMY_CREDENTIALS } };
}
