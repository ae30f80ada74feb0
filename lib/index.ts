export type { Hand } from './cards/card.ts';
export { InputError, type InputErrorCode } from './cards/input-error.ts';
export { expectedPoints } from './queries/expectation.ts';
export { checkStraight, isStraight, type StraightOptions } from './queries/straight.ts';
export type { StraightAnswer } from './straight/straight.ts';
