/** The SDK has no timeouts of its own, and `requestTimeout` only warns unless it is told to throw. */
export function timeouts(requestMs: number): { requestHandler: object } {
  return { requestHandler: { connectionTimeout: 2000, requestTimeout: requestMs, throwOnRequestTimeout: true } };
}

/** For calls with a caller waiting: a throttled retry would back off for longer than the whole deadline. */
export const ONE_TRY = { maxAttempts: 1 } as const;
