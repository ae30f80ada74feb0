// Prints warnings and errors on standard error, and sets the exit status after a failure.
import { CommanderError } from 'commander';
import { InputError, printable, type Warned } from '../cards/input-error.ts';

const BAD_USAGE = 2;

const SYSTEM_FAULTS: Readonly<Record<string, string>> = {
  ENOENT: 'There is no such file or folder',
  EACCES: 'Permission is denied',
  ENOSPC: 'The disk is full',
};

export function warn({ warnings = [] }: Warned): void {
  for (const warning of warnings) process.stderr.write(`bullrun: warning: ${printable(warning)}\n`);
}

/** EPIPE means that the reader closed the pipe, as `| head` does, which is not a failure. */
export function hasReaderLeft({ code }: NodeJS.ErrnoException): boolean {
  return code === 'EPIPE';
}

export function fail(error: unknown): void {
  const { code = '', path, syscall, message } = error as NodeJS.ErrnoException;
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : BAD_USAGE;
    return;
  }
  process.exitCode = BAD_USAGE;
  if (error instanceof InputError) console.error(`bullrun: ${printable(message)}`);
  else if (syscall) console.error(printable(`bullrun: ${SYSTEM_FAULTS[code] ?? message}${path ? `: "${path}"` : ''}.`));
  else console.error(error);
}
