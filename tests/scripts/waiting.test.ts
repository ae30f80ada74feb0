import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { Interrupted, makeWaiter, waitLimitFromEnv } from '../../scripts/local/waiting.ts';

const NEVER = new Promise(() => {});
let notices;

beforeEach(() => {
  vi.useFakeTimers();
  notices = [];
  vi.spyOn(console, 'error').mockImplementation((line) => notices.push(line));
});
afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
});

it('says what it is waiting for, and gives up on work that never settles', async () => {
  const outcome = makeWaiter(25, NEVER)('the gateway', NEVER).catch((error) => error.message);
  await vi.advanceTimersByTimeAsync(60_000);
  expect(await outcome).toMatch(/^Gave up waiting for the gateway after 25 s.*WAIT_SECONDS/);
  expect(notices).toEqual(['Still waiting for the gateway (10 s)...', 'Still waiting for the gateway (20 s)...']);
});

it('ends on an interruption', async () => {
  await expect(makeWaiter(25, Promise.resolve())('the build', NEVER)).rejects.toThrow(Interrupted);
});

it('says nothing about work that is quick', async () => {
  expect(await makeWaiter(25, NEVER)('the build', Promise.resolve(7))).toBe(7);
  await vi.advanceTimersByTimeAsync(60_000);
  expect(notices).toEqual([]);
});

it.each(['0', '5m', '-1', '1e9'])('refuses a limit of %s', (text) => {
  vi.stubEnv('WAIT_SECONDS', text);
  expect(waitLimitFromEnv).toThrow(`WAIT_SECONDS must be from 1 to 99999, not "${text}"`);
});
