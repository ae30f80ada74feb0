import { expect, it } from 'vitest';
import released from '../fixtures/stack-released.json' with { type: 'json' };
import { useTemplate } from '../support/template.ts';

const template = useTemplate(['--keys', '']);

/**
 * The types that keep something of the user's: data, subscriptions or an address. With each are the properties that
 * CloudFormation can change only by replacing the resource, as AWS's resource schemas list them.
 */
const FIXED_PROPERTIES = {
  'AWS::DynamoDB::Table': ['TableName', 'KeySchema', 'LocalSecondaryIndexes', 'ImportSourceSpecification'],
  'AWS::S3::Bucket': ['BucketName', 'BucketNamePrefix', 'BucketNamespace'],
  'AWS::SQS::Queue': ['QueueName', 'FifoQueue'],
  'AWS::Logs::LogGroup': ['LogGroupName'],
  'AWS::SNS::Topic': ['TopicName', 'FifoTopic'],
  'AWS::ApiGatewayV2::Api': ['ProtocolType'],
};

/** A change to one of these is made in place, but can delete what is there. */
const EXPIRY_PROPERTIES = [
  'TimeToLiveSpecification',
  'LifecycleConfiguration',
  'MessageRetentionPeriod',
  'RetentionInDays',
];

function essentialsOf({ Type, Condition, DeletionPolicy, UpdateReplacePolicy, Properties = {} }) {
  const names = [...FIXED_PROPERTIES[Type], ...EXPIRY_PROPERTIES];
  return {
    Type,
    Condition,
    retained: [DeletionPolicy, UpdateReplacePolicy].map((policy) => /^Retain/.test(policy)),
    ...Object.fromEntries(names.map((name) => [name, Properties[name]])),
  };
}

it.each(Object.keys(released))('neither removes nor replaces %s of the last release', (id) => {
  expect(template.Resources).toHaveProperty(id);
  expect(essentialsOf(template.Resources[id])).toEqual(essentialsOf(released[id]));
});

it.each(['QueryTable', 'JobTable'])('keeps the keys and indexes of %s, and adds at most one index', (id) => {
  const [before, after] = [released[id].Properties, template.Resources[id].Properties];
  const [oldIndexes, newIndexes] = [before, after].map((table) => table.GlobalSecondaryIndexes ?? []);
  expect(after.AttributeDefinitions).toEqual(expect.arrayContaining(before.AttributeDefinitions));
  expect(newIndexes).toEqual(expect.arrayContaining(oldIndexes));
  // CloudFormation refuses an update that adds two.
  expect(newIndexes.length - oldIndexes.length).toBeLessThanOrEqual(1);
});
