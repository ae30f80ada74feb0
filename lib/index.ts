export type { Hand as AnyHand, CardId, CardObject } from './cards/card.ts';
export { InputError, type InputErrorCode, type Where } from './cards/input-error.ts';
export type { CrowdAnswer } from './niuniu/crowd.ts';
export type { HandAnswer as AnyHandAnswer } from './niuniu/hand.ts';
export type { OddsAnswer as AnyOddsAnswer } from './niuniu/odds/odds.ts';
export type { PotAnswer } from './niuniu/pot.ts';
export type { RoomAnswer } from './niuniu/room/room.ts';
export type { RuleSet as AnyRuleSet, Rules } from './niuniu/rules.ts';
export type { ShowdownAnswer as AnyShowdownAnswer } from './niuniu/showdown.ts';
export type { ChartAnswer, StrategyAnswer } from './niuniu/strategy/strategy.ts';
export type { HandType as AnyHandType } from './niuniu/types.ts';
export type { CardIds } from './queries/card-ids.ts';
export { crowd, type CrowdRequest } from './queries/crowd.ts';
export { draw, type DrawOptions } from './queries/draw.ts';
export { expectedPoints } from './queries/expectation.ts';
export { compareHands, evaluateHand } from './queries/hand.ts';
export type {
  Hand,
  HandAnswer,
  HandOptions,
  HandType,
  OddsAnswer,
  OddsOptions,
  ParAnswer,
  RuleSet,
  ShowdownAnswer,
  ShowdownRequest,
} from './queries/narrow.ts';
export { odds, type OddsOptions as AnyOddsOptions } from './queries/odds.ts';
export { par, type ParOptions } from './queries/par.ts';
export { pot, type PotRequest } from './queries/pot.ts';
export { room, type RoomOptions } from './queries/room.ts';
export { resolveRules, type GameOptions as AnyHandOptions } from './queries/rule-set.ts';
export { showdown, type ShowdownRequest as AnyShowdownRequest } from './queries/showdown.ts';
export { checkStraight, isStraight, type StraightOptions } from './queries/straight.ts';
export { strategy, type StrategyOptions } from './queries/strategy.ts';
export type { DrawAnswer } from './straight/draw.ts';
export type { StraightAnswer } from './straight/straight.ts';
