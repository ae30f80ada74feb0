import { SendMessageCommand, SQSClient } from '@aws-sdk/client-sqs';
import { ONE_TRY, timeouts } from './client-settings.ts';

export type QueueSender = (message: object, signal?: AbortSignal) => Promise<void>;

export function makeQueueSender(queueUrl: string, { retry }: { retry: boolean }): QueueSender {
  // The endpoint comes from the SDK's own settings alone, never from the host in a queue's URL.
  const client = new SQSClient({ ...(retry ? timeouts(5000) : ONE_TRY), useQueueUrlAsEndpoint: false });
  return async (message, abortSignal) => {
    await client.send(new SendMessageCommand({ QueueUrl: queueUrl, MessageBody: toBody(message) }), { abortSignal });
  };
}

/** SQS refuses these two characters, and JSON.stringify leaves them bare. */
function toBody(message: object): string {
  return JSON.stringify(message).replaceAll('\ufffe', '\\ufffe').replaceAll('\uffff', '\\uffff');
}
