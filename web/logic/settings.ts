// A person's own settings, and those that a link lays over them for a while.
import { areSameRules } from './house.ts';
import { readLink, START, USUAL_SETTINGS, writeFields, type Link, type Settings, type State } from './link.ts';

export type Setting = keyof Settings;

export const SETTINGS = Object.keys(USUAL_SETTINGS) as Setting[];

export function pick(from: Partial<Settings>, names: readonly Setting[]): Partial<Settings> {
  return Object.fromEntries(names.filter((name) => name in from).map((name) => [name, from[name]]));
}

/** They are stored as a link of version 1. */
export function readSettings(text: string | null): Settings {
  return pick(readLink(text ?? '').state, SETTINGS) as Settings;
}

export function writeSettings(settings: Settings): string {
  return `#${writeFields({ ...START, ...settings })}`;
}

/** What a link says of its settings. One that it could not give is left to the reader. */
export function settingsIn({ state, damage, isCut, hasSettings }: Link): Setting[] {
  const isKnown = (name: Setting): boolean => !damage.includes(name) && !(isCut && state[name] === START[name]);
  return hasSettings ? SETTINGS.filter(isKnown) : [];
}

export function thatDiffer(names: readonly Setting[], shown: State, own: Settings): Setting[] {
  return names.filter((name) => (name === 'rules' ? !areSameRules(shown.rules, own.rules) : shown[name] !== own[name]));
}
