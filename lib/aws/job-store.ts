// Batch jobs in DynamoDB, with optimistic locking: each write is conditional on the `revision` that was last read.
import {
  ConditionalCheckFailedException,
  DeleteItemCommand,
  DynamoDBClient,
  GetItemCommand,
  PutItemCommand,
} from '@aws-sdk/client-dynamodb';
import * as v from 'valibot';
import { DAY_MS } from '../log/record.ts';
import type { Job } from '../jobs/job.ts';
import type { JobStore } from '../jobs/ports.ts';
import { hideKeys } from '../keys/keys.ts';
import { timeouts } from './connections.ts';
import type { Item } from './record-item.ts';

/** This time to live clears away the job of a file that its owner removed from the inbox. */
const KEEP_SECONDS = (30 * DAY_MS) / 1000;

const JOB_FORMAT = 1;

const jobSchema = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({
    revision: v.string(),
    state: v.picklist(['idle', 'queued', 'leased']),
    until: v.number(),
    upload: v.string(),
    attempts: v.number(),
    recordId: v.string(),
  }),
);

export function makeJobStore(TableName: string): JobStore {
  const client = new DynamoDBClient(timeouts(5000));
  return {
    async get(key) {
      const { Item } = await client.send(
        new GetItemCommand({ TableName, Key: { key: { S: key } }, ConsistentRead: true }),
      );
      return Item && fromItem(Item);
    },

    replace(expected, next) {
      const put = new PutItemCommand({
        TableName,
        Item: toItem(next),
        // `OR revision = :next` makes the write idempotent, for an SDK retry after only the reply was lost.
        ConditionExpression: `${expected ? 'revision = :expected' : 'attribute_not_exists(revision)'} OR revision = :next`,
        ExpressionAttributeValues: {
          ':next': { S: next.revision },
          ...(expected && { ':expected': { S: expected.revision } }),
        },
      });
      return conditionHeld(client.send(put));
    },

    async remove({ key, revision }) {
      const remove = new DeleteItemCommand({
        TableName,
        Key: { key: { S: key } },
        ConditionExpression: 'revision = :expected',
        ExpressionAttributeValues: { ':expected': { S: revision } },
      });
      await conditionHeld(client.send(remove));
    },
  };
}

async function conditionHeld(write: Promise<unknown>): Promise<boolean> {
  try {
    await write;
    return true;
  } catch (error) {
    if (error instanceof ConditionalCheckFailedException) return false;
    throw error;
  }
}

function toItem({ key, ...job }: Job): Item {
  return {
    key: { S: key },
    version: { N: String(JOB_FORMAT) },
    revision: { S: job.revision },
    job: { S: JSON.stringify(job) },
    expiresAt: { N: String(Math.floor(Date.now() / 1000) + KEEP_SECONDS) },
  };
}

/** Throws for an unreadable item, so that it is not overwritten: it may hold the lease of a later release's worker. */
function fromItem(item: Item): Job {
  const key = item.key?.S ?? '';
  const version = item.version?.N ?? 'none';
  const job = v.safeParse(jobSchema, item.job?.S);
  if (version === String(JOB_FORMAT) && job.success) return { ...job.output, key };

  const flaw =
    version === String(JOB_FORMAT) ? 'is damaged' : `has format ${version}, and this release reads ${JOB_FORMAT}`;
  throw new Error(`The job of ${hideKeys(key)} ${flaw}. Delete its item from the job table to start the file anew.`);
}
