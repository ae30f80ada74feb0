import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { parse } from 'yaml';
import { digestOf } from '../../lib/keys/keys.ts';
import { readFlags } from '../../scripts/deploy/flags.ts';
import { refuseResets } from '../../scripts/deploy/guard.ts';
import { checkDeployable, readStage, saveStage } from '../../scripts/deploy/stage.ts';
import { inProject } from '../../scripts/project.ts';
import { npmRun, tempDir } from '../support/processes.ts';

const ENTRY = `ops:admin:${digestOf('ops')}`;

/** The file of the stage dev. */
let file;
beforeEach(() => {
  vi.stubEnv('STAGES_DIR', tempDir());
  vi.stubEnv('AWS_REGION', undefined);
  file = join(process.env.STAGES_DIR, 'dev.yml');
});
afterEach(() => vi.unstubAllEnvs());

function stageOf(...args) {
  const { stage, settings } = readFlags(args);
  return readStage(stage, settings);
}

it('takes the README\'s command, with an entry that "npm run key" prints', async () => {
  const [entry] = /mine:caller:\w+/.exec((await npmRun('key', ['mine']).done).stdout);
  const [, flags] = /^npm run deploy -- (.*)/m.exec(readFileSync(inProject('README.md'), 'utf8'));
  const stage = stageOf(...flags.replace('ENTRY', entry).split(' '));
  expect([stage.settings.keys, checkDeployable(stage)]).toEqual([entry, []]);
});

it('needs --keys for a stage that has none, and then saves nothing', async () => {
  const { status, stderr } = await npmRun('deploy', ['--workers', '3', '--package-only', tempDir()]).done;
  expect([status, stderr, existsSync(file)]).toEqual([1, expect.stringContaining('--keys is needed'), false]);
});

it('warns that it takes the last of a repeated flag', () => {
  expect(readFlags(['--stage', 'a', '--stage', 'b'])).toMatchObject({
    stage: 'b',
    warnings: [expect.stringMatching(/^--stage takes one value/)],
  });
});

it('takes a stage whose longest function name has 64 characters, and no longer one', () => {
  const name = 'x'.repeat(64 - 'bullrun--expectation'.length);
  expect(checkDeployable(stageOf('--keys', ENTRY, '--stage', name))).toEqual([]);
  expect(() => checkDeployable(stageOf('--stage', `${name}x`))).toThrow('may have 44 characters');
});

it('refuses a retention of less than 3 days, unless the stack has no report', () => {
  const check = (...flags) => checkDeployable(stageOf('--keys', ENTRY, '--retention-days', ...flags));
  for (const days of ['1', '2']) expect(() => check(days)).toThrow(`--retention-days ${days}`);
  expect(() => check('2', '--without', 'page')).toThrow('--retention-days 2');
  expect([check('3'), check('2', '--without', 'page,report')]).toEqual([[], []]);
});

it.each([
  ['cn-north-1', /ICP licence.*Hong Kong/],
  ['cn-northwest-1', /ICP licence.*Hong Kong/],
  ['ap-southeast-5', /may have no HTTP APIs.*Singapore/],
  ['ap-east-1', /^$/],
  ['us-gov-west-1', /^$/],
])('takes the region %s, with the warning %s', (region, words) => {
  expect(checkDeployable(stageOf('--keys', ENTRY, '--region', region)).join()).toMatch(words);
});

it.each([
  [['--keys', 'bullrun_abc'], 'Entry 1'],
  [['--keys', `x:admin:${digestOf('local')}`], 'local stack'],
  [['--stage', 'local'], 'npm start'],
  [['--region', 'ap-east-2'], /no HTTP APIs in ap-east-2.*Hong Kong/],
  [['--region', 'ap-southeast-6'], /no HTTP APIs in ap-southeast-6.*Sydney/],
  [['--region', 'ap-southeast1'], 'not "ap-southeast1"'],
  [['--region', 'Singapore'], 'like eu-west-1'],
  [['--time-zone', 'UTC+8'], 'such as Asia/Shanghai'],
  [['--workers', '1'], 'from 2 to 1000'],
  [['--profile', ''], 'name of a profile'],
  [['--package-only', ''], 'name of a folder'],
  [['--cors', 'example.com'], 'not "example.com"'],
  [['--cors', 'https://a.example,https://b.example/'], 'not "https://b.example/"'],
  [['--cors', 'https://*.example.com'], 'origins like'],
  [['--tags', 'team=games,prod'], 'not "prod"'],
  [['--tags', 'aws:team=games'], 'not start with aws:'],
  [['--tags', 'team=${env:HOME}'], 'like team=games'],
  [['--stage', '../prod'], 'letters, digits and hyphens'],
  [['--without', 'page,straight'], 'not "straight"'],
  [['--permissions-boundary', 'limits'], "a policy's ARN"],
])('refuses %j', (flags, words) => expect(() => checkDeployable(stageOf(...flags))).toThrow(words));

describe("a stage's file", () => {
  it('keeps what a later deployment leaves out, and takes what it changes', () => {
    const flags = ['--retention-days', '365', '--dealt-order', '--without', 'page', '--cors', '*', '--profile', '007'];
    saveStage(stageOf('--keys', ENTRY, ...flags));
    saveStage(stageOf('--no-dealt-order', '--without', '', '--workers', '3'));
    expect(stageOf().settings).toEqual({
      region: 'us-east-1',
      profile: '007',
      keys: ENTRY,
      retentionDays: '365',
      dealtOrder: 'false',
      without: '',
      cors: '*',
      workers: '3',
    });
  });

  it('holds no default, which would pass for a choice', () => {
    saveStage(stageOf('--keys', ENTRY));
    expect(parse(readFileSync(file, 'utf8'))).toEqual({ region: 'us-east-1', keys: [ENTRY] });
  });

  it('takes its first region from AWS_REGION, keeps it, and warns of a flag that changes it', () => {
    vi.stubEnv('AWS_REGION', 'eu-west-1');
    expect(stageOf('--region', 'eu-west-2').settings.region).toBe('eu-west-2');
    saveStage(stageOf('--keys', ENTRY));
    vi.stubEnv('AWS_REGION', 'us-west-2');
    expect(stageOf().settings.region).toBe('eu-west-1');
    expect(checkDeployable(stageOf('--region', 'eu-west-2'))).toEqual([expect.stringContaining('eu-west-1 stays')]);
  });

  it("may come from a Windows editor, and keeps its owner's comments", () => {
    writeFileSync(file, '\uFEFF# The law asks for a year.\r\nretentionDays: 365\r\ntags: a=b, c=d\r\n');
    saveStage(stageOf('--retention-days', '400'));
    expect(stageOf().settings).toEqual({ region: 'us-east-1', retentionDays: '400', tags: 'a=b,c=d' });
    expect(readFileSync(file, 'utf8')).toContain('# The law asks for a year.');
  });

  it.each([
    ['retention-days: 365', /retention-days in .*dev.yml is not a setting.*retentionDays/],
    ['retentionDays:', /retentionDays in .*dev.yml must be a whole number/],
    ['retentionDays: [365]', 'one plain value'],
    ['tags: { team: games }', 'a list of plain values'],
    ['dealtOrder: yes', 'true or false'],
    ['workers: 3\nworkers: 4', 'not valid YAML'],
    ['- workers', 'one setting on each line'],
  ])('is refused with %j', (text, words) => {
    writeFileSync(file, text);
    expect(() => stageOf()).toThrow(words);
  });
});

describe('the guard', () => {
  const stating = (Settings) => ({ Metadata: { Settings } });
  const running = stating({ retentionDays: '365', workers: '2', without: '', dealtOrder: 'true' });

  it('lists the settings that would go back to their defaults, as flags', () => {
    expect(() => refuseResets(running, stating({}))).toThrow(/:\n {2}--retention-days '365'\n {2}--dealt-order$/);
  });

  it('allows a change that is stated, even to the default', () => {
    expect(() => refuseResets(running, stating({ retentionDays: '30', dealtOrder: 'false' }))).not.toThrow();
  });
});
