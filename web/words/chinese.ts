import { NAMES } from '../../lib/niuniu/names.ts';
import type { AnyHandType, InputErrorCode } from '../../lib/index.ts';
import type { Refusal } from '../logic/thinking.ts';
import type { Words } from './english.ts';

/** Each completes a sentence that starts with the card, where the library names one. */
const FAULTS: Partial<Record<InputErrorCode, string>> = {
  'invalid-card': '不是一张牌。请用 A、2 到 10、J、Q、K，可加花色，如“红桃10”，牌与牌之间用空格分开。',
  'rank-out-of-range': '超出了点数范围。点数从 1（A）到 13（K），牌与牌之间用空格分开。',
  'missing-suit': '需要标明花色或大小王，因为它会影响结果。',
  'joker-not-allowed': '是王牌，而这副牌里没有王。',
  'duplicate-card': '重复了，牌堆里没有这么多张。',
  'card-not-in-deck': '是花牌，而当前规则不用 J、Q、K。',
  'too-many-cards': '牌太多了。',
  'payout-too-large': '金额太大，无法精确计算。请调低下注或倍数。',
};

/** The library refuses in English, with a stable code. The card, the seat and the figures are taken from its words. */
function refusal({ code, message }: Refusal, seats: readonly string[] = []): string {
  const [first, second] = message.match(/\d+/g) ?? [];
  if (code === 'wrong-card-count') return `最多只能有 ${first!} 张牌，现在有 ${second!} 张。`;
  if (code === 'deck-too-small') return `需要 ${first!} 张牌，而牌堆里只有 ${second!} 张。`;

  const [, place, seat, player = '0', card] =
    /^Card (\d+)( of (?:the banker|player (\d+)))?, "(.*?)",/.exec(message) ?? [];
  const owner = seat && seats.length > 0 ? `${seats[Number(player)]!}的` : '';
  const fault = FAULTS[code];
  if (fault) return place ? `${owner}第 ${place} 张牌“${card!}”${fault}` : fault;
  const [, field = ''] = /"([^"]*)"/.exec(message) ?? [];
  return code === 'unknown-field' ? `没有“${field}”这项设置。` : `“${field}”的值无效。`;
}

function warning(english: string): string {
  const [, type] = /names (\S+),/.exec(english) ?? [];
  return type
    ? `规则里设置了${NAMES[type as AnyHandType][1]}，但并没有启用这个牌型。`
    : '这个牌局太大，计算提前结束，建议可能略有偏差。';
}

export const CHINESE: Words = {
  tag: 'zh-Hans',
  title: 'Bullrun：牛牛概率与抢庄建议',
  otherLanguage: { name: 'English', tag: 'en' },
  screens: { niuniu: '牛牛', straight: '顺子', table: '牌桌', rules: '规则', log: '日志' },
  menu: '页面',
  working: '正在计算…',
  less: (what) => `减少${what}`,
  more: (what) => `增加${what}`,
  damaged: (field) => `链接已损坏：其中的“${field}”无法读取，已被忽略。`,
  dismiss: '知道了',
  refusal,
  warning,

  typeName: (type) => NAMES[type][1],
  otherTypeName: () => '',
  suits: { s: '黑桃', h: '红桃', c: '梅花', d: '方块' },
  jokers: { any: '王', small: '小王', big: '大王' },
  cardName: (rank, suit = '') => suit + rank,
  standsFor: (card) => `当作 ${card}`,

  pad: {
    title: '选牌键盘',
    suit: '花色',
    anySuit: '不限',
    anySuitInFull: '不限花色',
    undo: '撤销',
    whichCard: '是哪一张？',
    remove: (card) => `收回${card}`,
    type: '输入或粘贴手牌',
    example: '或输入：10 4 5 Q',
    orType: '或输入',
    clear: '换一手',
  },

  niuniu: {
    hand: '你的手牌',
    prompt: (left) => (left === 4 ? '点选你的前四张牌' : `还差 ${left} 张`),
    intro: '选四张牌，看该抢几倍、第五张能成什么牌型；选五张牌，看最终牌型。',
    notInDeck: (card) => `按当前规则，牌堆里已经没有${card}了。`,
    tryIt: '看个例子',
    advice: '抢庄建议',
    bid: (bid) => (bid === 0 ? '不抢' : `抢 ${bid} 倍`),
    ofTheTime: (share) => `概率 ${share}`,
    gain: '每局期望收益',
    stakes: '若别家坐庄，按其倍数下注',
    bankerBid: (bid) => (bid === 0 ? '都不抢' : `${bid} 倍`),
    seats: '人数',
    expected: '期望得分',
    evenRanks: (points) => `以上按真实牌堆计算。经典算法假定 13 种点数机会均等，期望得分为 ${points}。`,
    beats: '对一家的胜率',
    fifth: '第五张牌能成什么',
    pays: '赔率',
    points: '得分',
    triple: '凑牛',
    pair: '点数',
  },

  straight: {
    prompt: '点选你的牌',
    intro: '看它们能否连成顺子（王可当任意牌），或者还差哪些牌。',
    yes: '是顺子',
    no: '不是顺子',
    notYet: '还不是顺子',
    reasons: {
      empty: '还没有牌。',
      'too-long': '没有这么多种点数。',
      'too-short': '牌的张数还不够。',
      pair: '有两张牌点数相同。',
      'mixed-suits': '花色不一致。',
      gap: '点数中间有断档。',
    },
    chance: (draws) => `再摸 ${draws} 张成顺的概率`,
    jokersAs: (ranks) => `王当作 ${ranks.join('、')}。`,
    outs: '可成顺的牌',
    noOuts: '只摸一张无法成顺。',
    options: '顺子的规则',
    length: '长度',
    jokers: '整副牌里的王',
    ace: 'A 的位置',
    aces: { low: '最小：A-2-3', high: '最大：Q-K-A', either: '可大可小', wrap: '还可 K-A-2' },
  },

  table: {
    round: '本局',
    seat: (place) => `${place + 1} 号位`,
    name: (seat) => `${seat}的名字`,
    cardsOf: (seat) => `输入或粘贴${seat}的牌`,
    banker: '庄家',
    bankerIs: (seat) => `庄家：${seat}`,
    stake: '下注',
    stakeOf: (seat) => `${seat}的下注`,
    bid: '抢庄倍数',
    seats: '人数',
    prompt: '每家选满五张牌，就能看到谁付给谁。',
    payments: '谁付给谁',
    pays: (from, to) => `${from} 付给 ${to}`,
    nobodyPays: '本局无人付钱。',
    commissionOf: (seat) => `${seat} 付抽水`,
    house: '抽水',
    add: '计入今晚总账',
    correct: '更正上一局',
    added: '本局已经计入总账。',
    sameNames: '有两家同名，总账会混在一起。',
    clear: '清空手牌',
    evening: (rounds) => `今晚总账：${rounds} 局`,
    undoRound: '撤销上一局',
    reset: '重新记账',
    confirmReset: '要清空今晚的全部记录吗？',
    notKept: '此浏览器不允许保存数据，刷新后总账会丢失。',
    unreadable: '已保存的总账无法读取。在你重新记账之前，它会原样保留。',
  },

  rules: {
    presets: { classic: '经典', common: '常见', fancy: '花样', casino: '赌场', gnau: '大马' },
    changed: (preset) => `${preset}（已改）`,
    current: (rules) => `规则：${rules}`,
    preset: '预设玩法',
    house: '自定规则',
    decks: '几副牌',
    jokers: '大小王',
    jokerRules: { none: '不用', faces: '算花牌', wild: '当癞子' },
    ties: '牌型相同',
    tieRules: { 'every-card': '逐张比大小', 'high-card': '比最大的牌', banker: '庄家赢', push: '打和' },
    suitOrder: '花色，从大到小',
    commission: '抽水（%）',
    faces: '使用 J、Q、K',
    swap: '3 和 6 可互换',
    triples: '三条算有牛',
    smallRank: '五小牛：最大点数',
    smallSum: '五小牛：最大总和',
    types: '牌型，从大到小',
    raise: (type) => `把${type}上移`,
    remove: (type) => `不玩${type}`,
    addType: '添加牌型',
    bidding: '抢庄',
    topBid: '最高倍数',
    topStake: '最高下注',
    par: '概率表',
    returned: '闲家返还率',
    edge: '闲家平均亏损',
    take: '场方向全桌抽取',
    type: '牌型',
    hands: '组合数',
    chance: '概率',
    role: '每注为 1',
    player: '闲家',
    banker: (opponents) => `庄家对 ${opponents} 家`,
    gain: '收益',
    variance: '方差',
    simulated: '组合数是精确值。带 ± 的行有部分来自模拟，误差在此范围内。',
    chart: '策略表',
    terms: (seats, bid, stake) => `${seats} 人，最高抢 ${bid} 倍，最高下注 ${stake}`,
    fourCards: '你的四张牌',
    deals: '占比',
    bid: '抢庄',
    pass: '不抢',
    stakeAgainst: '按庄家的倍数下注',
    describe: (row) => row.chineseDescription,
    howToRead: (cost) =>
      `从上往下，取第一条符合的。“十点”指 10、J、Q、K。都不抢时庄家的倍数记作 0。同一行的牌打法相同，所以可能与“牛牛”页的建议不同：按此表打，比完整策略每局少赢 ${cost}。`,
    print: '打印',
  },

  log: {
    title: '查找记录',
    key: '管理员密钥',
    keyNote: '密钥只留在内存里，离开页面即清除。',
    from: '从',
    to: '到',
    caller: '调用方',
    query: '查询类型',
    anyQuery: '全部',
    ref: 'ref',
    search: '查找',
    records: '记录，最新的在前',
    none: '没有符合的记录。',
    noneYet: '暂时没有找到符合的记录。',
    more: '继续往前找',
    request: '请求',
    answer: '结果',
    refused: '已拒绝',
    failures: {
      key: '这不是本服务的管理员密钥。',
      filters: '筛选条件有误。请确认开始时间不晚于结束时间，且调用方是某个密钥的名字。',
      unreachable: '暂时无法读取日志。',
    },
    needsStack: '只有通过服务打开本页面时才能查看日志。',
  },
};
