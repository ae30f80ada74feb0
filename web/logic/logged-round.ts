// A record of `showdown`, `pot` or `crowd`, with its request and its answer put together seat by seat.
import type { Card } from '../../lib/cards/card.ts';
import type {
  AnyHand,
  AnyRuleSet,
  AnyShowdownAnswer,
  AnyShowdownRequest,
  CrowdAnswer,
  CrowdRequest,
  PotAnswer,
} from '../../lib/index.ts';
import type { PersonAnswer, PlayerResult, ShownHand } from '../../lib/niuniu/seat.ts';
import { codecOf } from '../../lib/queries/card-ids.ts';
import { resolveRules } from '../../lib/queries/rule-set.ts';
import type { SeatRequest } from '../../lib/queries/seats.ts';
import { isHand, withoutNulls } from '../../lib/schema/fields.ts';
import type { LogRecord } from './log.ts';

/** The amounts are those of the record, and are not worked out again. */
export interface LoggedSeat extends Partial<ShownHand & PersonAnswer & PlayerResult> {
  readonly role: 'banker' | 'player' | 'hand' | 'bettor';
  /** Among those of its role, from 1. */
  readonly number: number;
  readonly cards?: readonly Card[];
  readonly stake?: number;
  readonly bets?: NonNullable<CrowdRequest['bettors']>[number]['bets'];
}

export interface LoggedRound {
  readonly rules: AnyRuleSet;
  readonly bid: number | undefined;
  readonly seats: readonly LoggedSeat[];
  readonly commission: number;
}

type AnyRequest = Partial<AnyShowdownRequest & CrowdRequest>;
type AnyAnswer = Partial<AnyShowdownAnswer & CrowdAnswer> & Pick<PotAnswer, 'commission'>;

/** Undefined for any other record, and for one that this release cannot read as a round. */
export function roundOf({ query, request, answer }: LogRecord): LoggedRound | undefined {
  // The answer of a batch file is a summary, which has no commission.
  if (!answer || !('commission' in answer) || !['showdown', 'pot', 'crowd'].includes(query)) return undefined;
  try {
    return joinSeats(withoutNulls(request) as AnyRequest, answer as AnyAnswer);
  } catch {
    return undefined;
  }
}

function joinSeats(request: AnyRequest, answer: AnyAnswer): LoggedRound {
  const { rules = 'classic', bid, cardIds } = request;
  resolveRules(rules);
  const cardsOf = (seat: AnyHand | SeatRequest): Card[] => codecOf(cardIds).read(isHand(seat) ? seat : seat.cards);
  const inRole = (
    role: LoggedSeat['role'],
    seats: readonly object[] = [],
    asked: (at: number) => Partial<LoggedSeat>,
  ): LoggedSeat[] => seats.map((seat, at) => ({ ...seat, ...asked(at), role, number: at + 1 }));
  const seats = [
    ...inRole('banker', answer.banker && [answer.banker], () => ({ cards: cardsOf(request.banker!) })),
    ...inRole('player', answer.players, (at) => {
      const player = request.players![at]!;
      return { cards: cardsOf(player), stake: player.stake ?? 1 };
    }),
    ...inRole('hand', answer.hands, (at) => ({ cards: cardsOf(request.hands![at]!) })),
    ...inRole('bettor', answer.bettors, (at) => ({ bets: request.bettors![at]!.bets })),
  ];
  return { rules, bid, seats, commission: answer.commission };
}
