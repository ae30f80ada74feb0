import type { Fields } from '../schema/fields.ts';
import type { Form, Summary } from './form.ts';
import type { FileOptions } from './options.ts';
import type { Detected, Needs } from './read/sniff.ts';

/** What a file can be run through. */
export interface Task {
  readonly name: string;
  /** Its own options. */
  readonly request: Fields;
  /** Refuses bad options. Without `fast`, every row takes the general path. */
  plan(options: Readonly<Record<string, unknown>>, fileOptions: FileOptions, fast: boolean): Plan;
}

/** A task with its options checked. */
export interface Plan {
  readonly needs: Needs;
  /** `detected` is a form that `needs` allows. The form may add fields of its own to `summary`. */
  makeForm(detected: Detected, summary: Summary): Promise<Form>;
}
