import { runJob, type AnswerTo, type Job } from './jobs.ts';

export interface Runner {
  run(job: Job): void;
  stop(): void;
}

/** May throw, or call `onBroken` later, where the browser allows no worker. */
export type StartRunner = (onAnswer: (result: AnswerTo<Job>) => void, onBroken: () => void) => Runner;

interface Ticket {
  readonly job: Job;
  readonly onAnswer: (result: AnswerTo<Job>) => void;
}

/** Runs one job at a time, so that those which a later tap has made stale are dropped. */
export class JobQueue {
  private readonly wanted = new Set<Ticket>();
  private running: Ticket | undefined;
  private runner: Runner | undefined;

  constructor(private start: StartRunner) {}

  /** Gives a function that withdraws the job. */
  add<Asked extends Job>(job: Asked, onAnswer: (result: AnswerTo<Asked>) => void): () => void {
    const ticket = { job, onAnswer } as Ticket;
    this.wanted.add(ticket);
    this.advance();
    return () => {
      this.wanted.delete(ticket);
      this.advance();
    };
  }

  private advance(): void {
    const [next] = this.wanted;
    if (!next) return;
    if (this.running) {
      // The runner keeps what it works out for a game, so it may finish while any job is for the same options.
      const options = JSON.stringify(this.running.job.options);
      if ([...this.wanted].some(({ job }) => JSON.stringify(job.options) === options)) return;
      this.stop();
    }
    this.running = next;
    try {
      this.runner ??= this.start(this.finish, this.fallBack);
      this.runner.run(next.job);
    } catch {
      this.fallBack();
    }
  }

  private stop(): void {
    this.runner?.stop();
    this.runner = this.running = undefined;
  }

  private readonly finish = (result: AnswerTo<Job>): void => {
    const ticket = this.running!;
    this.running = undefined;
    if (this.wanted.delete(ticket)) ticket.onAnswer(result);
    this.advance();
  };

  private readonly fallBack = (): void => {
    this.stop();
    this.start = startInPage;
    this.advance();
  };
}

/** Time for the page to be drawn before a job blocks it. */
const DRAWING_MS = 50;

/** A late answer is better than none. */
function startInPage(onAnswer: (result: AnswerTo<Job>) => void): Runner {
  let timer: ReturnType<typeof setTimeout> | undefined;
  return {
    run(job) {
      timer = setTimeout(() => onAnswer(runJob(job)), DRAWING_MS);
    },
    stop: () => clearTimeout(timer),
  };
}
