import * as v from 'valibot';

export const idSchema = v.pipe(v.string(), v.uuid());

const common = {
  id: idSchema,
  at: v.pipe(v.string(), v.isoTimestamp()),
  query: v.string(),
  source: v.picklist(['api', 'batch']),
  caller: v.nullable(v.string()),
  request: v.unknown(),
  durationMs: v.number(),
};

export const recordSchema = v.union([
  v.object({ ...common, answer: v.looseObject({}) }),
  v.object({ ...common, error: v.object({ code: v.string(), detail: v.string() }) }),
]);
