import { setTimeout as sleep } from 'node:timers/promises';

/** One Ctrl-C arrives twice: from the terminal, and again from npm, which passes its own on. */
const ECHO_MS = 1000;
const PARENT_POLL_MS = 50;

export interface StopSignals {
  /** Resolves on the first request to stop. */
  readonly asked: Promise<void>;
  /** Resolves on a further one, from someone who will not wait for a clean stop. */
  readonly askedAgain: Promise<void>;
}

/** Losing our parent counts as a request too, as when npm is killed outright. */
export function listenForStop(): StopSignals {
  const nextSignal = (): Promise<void> =>
    new Promise((resolve) => {
      for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => resolve());
    });
  const parent = process.ppid;
  const orphaned = new Promise<void>((resolve) => {
    setInterval(() => {
      if (process.ppid !== parent) resolve();
    }, PARENT_POLL_MS).unref();
  });
  const asked = Promise.race([nextSignal(), orphaned]);
  return { asked, askedAgain: asked.then(() => sleep(ECHO_MS)).then(nextSignal) };
}
