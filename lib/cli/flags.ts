import { Option, type Command } from 'commander';
import { existsSync, readFileSync, statSync } from 'node:fs';
import * as v from 'valibot';
import { InputError, quote } from '../cards/input-error.ts';
import { PRESET_NAMES } from '../niuniu/rules.ts';
import { parseJson, type Fields } from '../queries/fields.ts';
import { fromText, kindOf } from '../queries/from-text.ts';

const PLACEHOLDERS: Readonly<Record<string, string>> = { number: 'n', array: 'list', custom: 'cards' };

export function toFlag(field: string): string {
  return `--${field.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
}

export function descriptionOf(field: v.GenericSchema): string {
  return 'wrapped' in field ? descriptionOf(field.wrapped as v.GenericSchema) : (v.getDescription(field) ?? '');
}

/** Adds the flag for one field of a schema. */
export function addFlag(command: Command, name: string, field: v.GenericSchema, group: string = 'Options:'): void {
  const kind = kindOf(field);
  const byDefault = 'default' in field ? field.default : undefined;
  const shownDefault = typeof byDefault === 'string' || typeof byDefault === 'number' ? ` (default: ${byDefault})` : '';
  const orFile = name === 'rules' ? ', or a file of them' : '';
  const value = kind === 'boolean' ? '' : ` <${PLACEHOLDERS[kind] ?? 'value'}>`;
  const option = new Option(toFlag(name) + value, descriptionOf(field) + orFile + shownDefault).helpGroup(group);

  // A repeated list adds to the earlier one, as a repeated URL parameter does.
  if (kind === 'array' || name === 'seen') {
    option.argParser((text, earlier: string | undefined) => (earlier === undefined ? text : `${earlier},${text}`));
  }
  command.addOption(option);
  if (kind === 'boolean') command.addOption(new Option(`--no-${toFlag(name).slice(2)}`).hideHelp());
}

/** The fields that the flags stand for, with the types that they have in JSON. */
export function readFlags(schema: Fields, flags: Readonly<Record<string, string | boolean>>): Record<string, unknown> {
  const texts = Object.fromEntries(Object.entries(flags).map(([name, value]) => [name, String(value)]));
  const request = fromText(schema, texts);
  if (typeof request.rules === 'string' && isFileName(request.rules)) request.rules = readRulesFile(request.rules);
  return request;
}

/** A misspelt preset is left for the schema, which names the right ones. */
function isFileName(rules: string): boolean {
  return !PRESET_NAMES.some((name) => name === rules) && (/[./\\]/.test(rules) || existsSync(rules));
}

function readRulesFile(path: string): unknown {
  if (!statSync(path, { throwIfNoEntry: false })?.isFile())
    throw new InputError('unreadable-file', `There is no rules file ${quote(path)}.`);
  return parseJson(new TextDecoder().decode(readFileSync(path)), `The rules file ${quote(path)}`);
}
