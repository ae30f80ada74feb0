import type { HandType } from './types.ts';

export const NAMES: Readonly<Record<HandType, readonly [english: string, chinese: string]>> = {
  'no-niu': ['No Niu', '没牛'],
  'niu-1': ['Niu 1', '牛一'],
  'niu-2': ['Niu 2', '牛二'],
  'niu-3': ['Niu 3', '牛三'],
  'niu-4': ['Niu 4', '牛四'],
  'niu-5': ['Niu 5', '牛五'],
  'niu-6': ['Niu 6', '牛六'],
  'niu-7': ['Niu 7', '牛七'],
  'niu-8': ['Niu 8', '牛八'],
  'niu-9': ['Niu 9', '牛九'],
  'niu-niu': ['Niu Niu', '牛牛'],
  bomb: ['Bomb', '炸弹牛'],
  'five-flower': ['Five Flower', '五花牛'],
  'five-small': ['Five Small', '五小牛'],
  straight: ['Straight', '顺子牛'],
  flush: ['Flush', '同花牛'],
  'full-house': ['Full House', '葫芦牛'],
  'straight-flush': ['Straight Flush', '同花顺'],
  'four-flower': ['Four Flower', '四花牛'],
  'all-tens': ['All Tens', '银牛'],
  double: ['Double', '对子牛'],
  tonku: ['Tonku', '牛冬菇'],
  'any-tonku': ['Any Tonku', '小冬菇'],
  dragon: ['Dragon', '一条龙'],
  trips: ['Trips', '三条'],
};

export function nameOf(type: HandType): string {
  return NAMES[type][0];
}
