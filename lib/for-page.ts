// The web page imports the library through this module. Only the exports of index.ts are public.
export * from './index.ts';

export { hashOfText } from './rounds/hashes.ts';
export { isLoggedRound, readRecord, seatsOf, type Json } from './rounds/request.ts';
export { type RecordedRound } from './rounds/round.ts';
export { settleRecorded } from './rounds/settle.ts';
export {
  BIG_JOKER,
  formatCard,
  formatRank,
  JOKER,
  KING,
  SMALL_JOKER,
  SUITS,
  type Card,
  type Suit,
} from './cards/card.ts';
export { toPlainText } from './cards/notation.ts';
export { parseHand } from './cards/parse.ts';
export { itemOf, refuseItem } from './cards/source.ts';
export { counted, listed, percent, signed, within } from './cards/wording.ts';
export { manyHandsIn, type LoggedAnswers } from './log/many-hands.ts';
export { mix, sum } from './niuniu/arithmetic.ts';
export { outcomeOf, payBets, type Bet } from './niuniu/bank.ts';
export { cardOf, codeOf, drawFrom, isVague, rankOf } from './niuniu/deck.ts';
export { idleRulesOf } from './niuniu/game.ts';
export { compare, judgeHands, shapeOf, type JudgedHand } from './niuniu/judge.ts';
export { NAMES } from './niuniu/names.ts';
export { totalCommission, type Payment } from './niuniu/payout.ts';
export { STYLES, type Style } from './niuniu/room/styles.ts';
export { fillIn, PRESET_NAMES, typesOf, type HouseRules, type PresetName } from './niuniu/rules.ts';
export { type PersonAnswer, type PlayerResult, type ShownHand } from './niuniu/seat.ts';
export { canMeet, type Advice } from './niuniu/strategy/auction.ts';
export { likeliestBid, sharesOfBids, stakingAfter, type Staking } from './niuniu/strategy/plan.ts';
export { OPENING_SIZES, type SolvedGame } from './niuniu/strategy/strategy.ts';
export { swapsIn } from './niuniu/swaps.ts';
export { comparesCards, possibleLeads, tieRuleOf, type Lead, type TieStep } from './niuniu/ties.ts';
export { HAND_SIZE, HAND_TYPES, MOST_SEATS, SPECIAL_TYPES } from './niuniu/types.ts';
export { LOGGED_NAMES } from './queries/names.ts';
export { gameOf, readGame, rulesField } from './queries/rule-set.ts';
export { solve } from './queries/strategy.ts';
export { withoutNulls } from './schema/fields.ts';
export { ACE_RULES } from './straight/ladder.ts';
