import { InputError } from '../../lib/cards/input-error.ts';

/** The code and message with which `call` refuses. Fails when it answers, or throws anything else. */
export function refusal(call) {
  let answer;
  try {
    answer = call();
  } catch (error) {
    if (error instanceof InputError) return { code: error.code, message: error.message };
    throw error;
  }
  throw new Error(`Expected a refusal, but got ${JSON.stringify(answer)}`);
}
