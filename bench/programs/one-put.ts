// The least that a logging handler can do, with the SDK loaded from node_modules.
import { DynamoDBClient, PutItemCommand } from '@aws-sdk/client-dynamodb';

const client = new DynamoDBClient();

export async function handler(): Promise<object> {
  const Item = { shard: { S: '0' }, id: { S: String(performance.timeOrigin) } };
  await client.send(new PutItemCommand({ TableName: process.env.QUERY_TABLE, Item }));
  return { statusCode: 200 };
}
