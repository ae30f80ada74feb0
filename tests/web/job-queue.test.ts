import { expect, it, vi } from 'vitest';
import { JobQueue } from '../../web/logic/job-queue.ts';

const job = (first, opponents = 1) => ({
  name: 'odds',
  cards: [first, '4', '5', 'Q'],
  options: { opponents, holdsTable: false },
});

function watchedQueue() {
  const seen = { calls: [], answers: [] };
  const queue = new JobQueue((answer, fail) => {
    Object.assign(seen, { answer, fail });
    return { run: ({ cards }) => seen.calls.push(cards[0]), stop: () => seen.calls.push('stop') };
  });
  return { seen, add: (...args) => queue.add(job(...args), (result) => seen.answers.push(result)) };
}

it('drops a job that went stale while it waited, and lets one of the same game finish', () => {
  const { seen, add } = watchedQueue();
  for (const first of ['A', '2']) add(first)();
  add('3');
  seen.answer('for A');
  seen.answer('for 3');
  expect(seen).toMatchObject({ calls: ['A', '3'], answers: ['for 3'] });
});

it('stops the work on a game that nobody wants', () => {
  const { seen, add } = watchedQueue();
  const withdraw = add('A');
  add('2', 2);
  expect(seen.calls).toEqual(['A']);
  withdraw();
  expect(seen.calls).toEqual(['A', 'stop', '2']);
});

it('runs only the unanswered jobs itself when its worker breaks', async () => {
  const { seen, add } = watchedQueue();
  add('A');
  seen.answer('for A');
  add('x');
  seen.fail();
  await vi.waitFor(() => expect(seen.answers).toHaveLength(2), { timeout: 60_000 });
  expect(seen.answers).toMatchObject(['for A', { refusal: { code: 'invalid-card', where: { text: 'x' } } }]);
});
