import {
  counted,
  listed,
  NAMES,
  type AnyHandType,
  type Bet,
  type ChartAnswer,
  type PlayerResult,
  type TieStep,
} from '../../lib/for-page.ts';
import type { Range } from '../logic/numbers.ts';
import { amount } from './figures.ts';

/** Such as "nobody bid, or they bid 1 or 2". */
function anyOfBids(bids: readonly number[], pass: string, bid: string): string {
  const above = bids.filter((each) => each > 0);
  return [...(bids.includes(0) ? [pass] : []), ...(above.length > 0 ? [`${bid} ${listed(above)}`] : [])].join(' or ');
}

const RANKS: Readonly<Record<string, string>> = { A: 'ace', J: 'jack', Q: 'queen', K: 'king' };
const RESULTS = { win: 'wins', lose: 'loses', push: 'ties' };
const DECIDERS = {
  type: ' on type',
  'high-card': ' a tie on the cards',
  jokers: ' on the number of jokers',
  set: ' on the rank of the set',
  rank: ' on the higher card',
  suit: ' on the suit of the highest card',
  banker: ', since the banker wins ties',
  push: ', and nobody pays',
};

export const ENGLISH = {
  tag: 'en',
  title: 'Bullrun: NiuNiu odds and bids',
  /** The switch is in the language that it leads to. */
  otherLanguage: { name: '中文', tag: 'zh-Hans' },
  screens: { niuniu: 'NiuNiu', straight: 'Straight', table: 'Table', rules: 'Rules', log: 'Log' },
  menu: 'Screens',
  working: 'Working it out…',
  less: (what: string) => `${what}: less`,
  more: (what: string) => `${what}: more`,
  setting: (name: string, value: string | number) => `${name}: ${value}`,
  dismiss: 'Dismiss',
  tryAgain: 'Try again',
  copied: 'Copied',
  copyByHand: 'This browser does not let the page copy. Select this text and copy it yourself.',

  damaged: (parts: readonly string[]) =>
    `This link is damaged. The page could not read ${listed(parts.map((part) => `“${part}”`))}, and kept the rest.`,
  /** Also the labels of the controls that set them. */
  linkParts: {
    screen: 'Screen',
    rules: 'Rules',
    cards: 'Cards',
    seats: 'Seats',
    sees: 'Cards seen before the bid',
    topBid: 'Highest bid',
    topStake: 'Highest stake',
    run: 'Cards of the straight',
    ace: 'Ace',
    jokers: 'Jokers in the pack',
    length: 'Length',
    table: 'Table',
    banker: 'Banker',
    bid: 'Banker’s bid',
  },

  aboutCard: (place: number, text: string, fault: string) => `Card ${place}, “${text}”, ${fault}`,
  cardFaults: {
    'invalid-card': 'is not a card. Use A, 2 to 10, J, Q or K, with a suit if you like, as in 10h.',
    'rank-out-of-range': 'is not a rank from 1 (ace) to 13 (king). Put spaces between the cards.',
    'wrong-card-count': 'is one more than a hand can have.',
    'joker-not-allowed': 'is a joker, and this deck has none.',
    'duplicate-card': 'is one too many: the deck has no more of it.',
    'card-not-in-deck': 'is not in the deck, since these rules play without J, Q and K.',
  },
  refusals: {
    'too-many-cards': 'That is far more cards than a hand can have.',
    'deck-too-small': 'The deck has too few cards for this many seats.',
    'payout-too-large': 'The amounts are too large to be exact. Use a lower stake, bid or multiplier.',
    fault: 'The page failed to work this out, so it shows no result.',
  },
  noBidding: 'Under these rules the house is always the banker, so nobody bids.',
  badNumber: ([least, most, decimals]: Range) =>
    decimals
      ? `Use a number from ${least} to ${amount(most)}, with at most ${decimals} decimals.`
      : `Use a whole number from ${least} to ${amount(most)}.`,

  typeName: (type: AnyHandType) => NAMES[type][0],
  otherTypeName: (type: AnyHandType) => NAMES[type][1],
  suits: { s: 'spades', h: 'hearts', c: 'clubs', d: 'diamonds' },
  jokers: { any: 'joker', small: 'small joker', big: 'big joker' },
  cardName: (rank: string, suit?: string) => (RANKS[rank] ?? rank) + (suit ? ` of ${suit}` : ''),
  /** Turns the library's names of cards into those of a text box. */
  spell: (names: string) => names,
  countsAs: (card: string, other: string) => `${card} as ${other}`,

  pad: {
    title: 'Card pad',
    suit: 'Suit of the next card',
    undo: 'Undo',
    whichSuit: (place: number, card: string, isJoker: boolean) =>
      `Which ${isJoker ? 'joker' : 'suit'} is card ${place}${isJoker ? '' : `, the ${card}`}? It can change the result.`,
    remove: (card: string) => `Take back ${card}`,
    type: 'Type or paste cards',
    example: 'or type: 10 4 5 Q',
    orType: 'or type',
    clear: 'New hand',
  },

  advice: {
    title: 'Your bid',
    seats: (count: number) => `${count} seats`,
    sees: (count: number) => (count === 0 ? 'before any card' : `on ${count} cards`),
    start: (count: number) => `Tap your first ${count} cards`,
    more: (count: number) => counted(count, 'more card'),
    intro: 'You will see what to bid and what to stake.',
    tryIt: 'Show an example',
    bid: (bid: number) => (bid === 0 ? 'Pass' : `Bid ${bid}`),
    asGood: (bids: readonly number[]) => `About as good: ${anyOfBids(bids, 'pass', 'bid')}`,
    stake: (stake: number) => `If someone else banks, stake ${stake}.`,
    stakeByBid: (high: number, bids: readonly number[], low: number) =>
      `If someone else banks, stake ${high} when ${anyOfBids(bids, 'nobody bid', 'they bid')}. Otherwise stake ${low}.`,
    wins: (gain: string) => `On average these cards win ${gain} chips a round, when a stake of 1 is one chip.`,
    loses: (loss: string) =>
      `On average these cards lose ${loss} chips a round, when a stake of 1 is one chip. You cannot sit the round out, and any other choice loses about as much or more.`,
    onFirst: (count: number) =>
      count === 0
        ? 'Everyone bids before any card, so this advice is the same for all hands.'
        : `This advice is for your first ${count} cards.`,
    rough: 'This game is so large that the page stopped early, so the advice may be a little off.',
  },

  niuniu: {
    hand: 'Your hand',
    expected: 'Expected points',
    evenRanks: (points: string) =>
      `The figures above count the real deck. The classic look-up takes all 13 ranks as equally likely, and expects ${points} points.`,
    beats: 'Beats one opponent',
    needsSuits: 'Under these rules, the chance to beat an opponent depends on your suits. Enter them to see it.',
    swapped: (rank: number, other: number) => `A ${rank} counts as a ${other} here.`,
    fifth: 'What the fifth card makes',
    pays: 'Pays',
    points: 'Points',
    triple: 'the niu',
    pair: 'the rest',
  },

  straight: {
    prompt: 'Tap your cards',
    intro: 'See whether they make a run, with jokers wild, or which cards would complete it.',
    yes: 'A straight',
    no: 'Not a straight',
    notYet: 'Not a straight yet',
    reasons: {
      empty: 'There are no cards.',
      'too-long': 'There are not that many ranks.',
      'too-short': 'There are fewer cards than the run needs.',
      pair: 'Two cards have the same rank.',
      'mixed-suits': 'The suits are mixed.',
      gap: 'The ranks leave a gap.',
    },
    chance: (draws: number) => `Chance with ${counted(draws, 'more card')}`,
    jokersAs: (ranks: readonly string[]) =>
      `The ${ranks.length === 1 ? 'joker stands' : 'jokers stand'} for ${ranks.join(' and ')}.`,
    outs: 'Outs',
    noOuts: 'No one card completes it.',
    options: 'The run',
    length: 'Length',
    jokers: 'Jokers in the pack',
    ace: 'Ace',
    aces: { low: 'Low: A-2-3', high: 'High: Q-K-A', either: 'Low or high', wrap: 'Also K-A-2' },
  },

  table: {
    round: 'This round',
    seat: (place: number) => `Seat ${place + 1}`,
    name: (seat: string) => `Name of ${seat}`,
    about: (name: string, sentence: string) => `${name}: ${sentence}`,
    cardsOf: (name: string) => `Type or paste the cards of ${name}`,
    handOf: (name: string) => `What does ${name} have?`,
    noHand: 'No hand yet',
    banker: 'Banker',
    bankerIs: (name: string) => `Banker: ${name}`,
    stake: 'Stake',
    stakeOf: (name: string) => `Stake of ${name}`,
    badStake: 'Correct the stake that is marked in red.',
    join: 'Add a person',
    rejoin: (name: string) => `Bring back ${name}`,
    leave: (name: string) => `${name} leaves the table`,
    sameNames: 'Two people have the same name. Their totals stay apart, but the list cannot show who is who.',
    entry: 'How hands are entered',
    entries: { types: 'Types', cards: 'Cards' },
    whoWon: (player: string, banker: string, type: string) =>
      `${player} and ${banker} both have ${type}. Whose cards are higher?`,
    equal: 'Equal',
    add: 'Add to the evening',
    clear: 'Clear',
    correcting: (number: number) => `You are correcting round ${number}.`,
    termsUnknown: 'It was saved without its rules, stakes, banker and bid, so set those again.',
    playedUnder: (rules: string) => `It was played under other rules: ${rules}.`,
    rulesChanged: (rules: string) => `The last round was played under other rules: ${rules}.`,
    useRules: (rules: string) => `Use ${rules}`,
    save: 'Save the correction',
    cancel: 'Cancel',
    evening: (rounds: number) => `The evening: ${counted(rounds, 'round')}`,
    intro:
      'Enter each hand, and add the round. A total follows its person when you correct the name. When someone new takes a seat, add a person.',
    house: 'House',
    payments: 'Who pays whom',
    pays: (from: string, to: string) => `${from} pays ${to}`,
    allSquare: 'Nobody owes anything.',
    copy: 'Copy for a chat',
    copyLink: 'Copy a link to these cards',
    rounds: 'Rounds',
    roundNumber: (number: number) => `Round ${number}`,
    banked: (name: string, bid: number) => `${name} banked, bid ${bid}`,
    correct: (number: number) => `Correct round ${number}`,
    remove: (number: number) => `Remove round ${number}`,
    reset: 'Start a new evening',
    confirmReset: 'Forget every round of this evening?',
    storage: {
      refused: 'This browser does not let the page save the evening, so it will be gone after a reload.',
      unreadable:
        'The saved evening cannot be read, and is left as it is. Nothing new is saved until you start a new evening.',
    },
  },

  rules: {
    presets: { classic: 'Classic', common: 'Common', fancy: 'Fancy', casino: 'Casino', gnau: 'Gnau' },
    changed: (preset: string) => `${preset}, changed`,
    current: 'Rules: ',
    preset: 'Preset',
    house: 'House rules',
    decks: 'Decks',
    jokers: 'Jokers',
    jokerRules: { none: 'None', faces: 'Count as faces', wild: 'Wild' },
    ties: 'Ties',
    tieRules: {
      'high-card': 'High card wins',
      'every-card': 'Compare every card',
      banker: 'Banker wins',
      push: 'Nobody pays',
    },
    suitOrder: 'Suits, highest first',
    noSuitOrder: 'All equal',
    commission: 'Commission, %',
    switches: {
      aceHigh: 'The ace is high in a tie',
      noNiuLoses: 'No niu always loses to the banker',
      faces: 'J, Q and K in the deck',
      swap: '3 and 6 may swap',
      triples: 'Three of a rank make a niu',
      runs: 'Three ranks in a row make a niu',
      houseBanks: 'The house is the banker',
    },
    noFaces: 'No J, Q or K',
    idleRules: {
      aceHigh: 'A high ace changes nothing here, since no tie goes by the cards.',
      suitOrder: 'Equal suits change nothing here, since no tie goes by the cards.',
      noNiuLoses: 'The rule for no niu changes nothing here, since the banker wins every tie.',
      specials: 'No hand is ever a Tonku while Any Tonku is above it.',
    },
    idleType: (type: string) => `These rules give ${type} a value, but do not play it. To play it, add it under Types.`,
    smallRank: 'Five Small: highest card',
    smallSum: 'Five Small: highest sum',
    types: 'Types, highest first',
    raise: (type: string) => `Move ${type} up`,
    remove: (type: string) => `Do not play ${type}`,
    addType: 'Add a type',
    bidding: 'Bidding',
    copyLink: 'Copy the link',
    copyRules: 'Copy as JSON',
    printChart: 'Print chart',
    printPar: 'Print par sheet',
    par: 'Par sheet',
    returned: 'Return to player',
    edge: 'A player loses, of each stake',
    flatEdge: 'A flat bet loses',
    take: 'The house takes, from all seats',
    type: 'Type',
    hands: 'Hands',
    chance: 'Chance',
    role: 'At a stake of 1',
    player: 'Player',
    banker: (opponents: number) => `Banker against ${opponents}`,
    gain: 'Gain',
    variance: 'Variance',
    simulated: 'The counts are exact. A figure with ± is partly simulated, and good to that margin.',
    chart: 'Strategy chart',
    terms: (seats: number, sees: number, bid: number, stake: number) =>
      `${seats} seats, bidding on ${sees} cards, bids to ${bid}, stakes to ${stake}`,
    yourCards: 'Your cards',
    deals: 'Deals',
    bid: 'Bid',
    pass: 'Pass',
    stakeAgainst: 'Stake, by the banker’s bid',
    describe: (row: ChartAnswer['chart'][number]) => row.description,
    howToRead: (cost: string) =>
      `Take the first row that fits. A ten is any 10, J, Q or K. The banker’s bid is 0 if all passed. A row plays all its hands alike, so the NiuNiu screen may differ: following the chart costs ${cost} per round against the full solution.`,
  },

  log: {
    title: 'Find records',
    key: 'Admin key',
    keyNote: 'The key and the records are held in memory only, and are gone when you leave the page.',
    id: 'Record id',
    ref: 'Your ref',
    from: 'From',
    to: 'To',
    caller: 'Caller',
    query: 'Query',
    anyQuery: 'Any',
    queryName: (name: string) => name,
    sources: { api: 'HTTP', direct: 'direct call', batch: 'batch file' },
    search: 'Search',
    searching: 'Searching…',
    records: 'Records, newest first',
    none: 'No record matches.',
    noneYet: 'No record matches so far.',
    more: 'Look further back',
    took: (ms: number) => `${ms} ms`,
    asLogged: 'As it was logged',
    request: 'Request',
    answer: 'Answer',
    refused: 'Refused',
    roles: {
      banker: (): string => 'Banker',
      player: (number: number) => `Player ${number}`,
      hand: (number: number) => `Hand ${number}`,
      bettor: (number: number) => `Bettor ${number}`,
    },
    verdict: (result: PlayerResult['result'], reason: PlayerResult['decidedBy'] | TieStep) =>
      RESULTS[result] + DECIDERS[reason],
    bet: (stake: string, { hand, flat, on }: Bet) =>
      `${stake}${flat ? ' flat' : ''} on ${on === 'banker' ? 'the banker against ' : ''}hand ${hand}`,
    owed: (owed: string) => `${owed} before limits and commission`,
    commission: (paid: string) => `commission ${paid}`,
    balance: (after: string) => `balance ${after}`,
    failures: {
      key: 'That is not an admin key of this stack.',
      id: 'That is not a record id. An id has 36 letters, digits and dashes. For a name of your own, use “Your ref”.',
      filters:
        'The stack refused these filters. Check that “From” is not after “To”, and that the ref has at most 128 characters.',
      unreachable: 'The log cannot be reached just now. Check the network, and search again.',
      slow: 'The log did not answer in time. Search again.',
    },
    needsStack: 'The log is there only when the stack serves this page.',
  },
};

export type Words = typeof ENGLISH;
