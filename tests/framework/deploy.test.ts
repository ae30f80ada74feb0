import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { digestOf } from '../../lib/keys/keys.ts';
import { awsVariables } from '../../scripts/local/environment.ts';
import { SERVERLESS } from '../../scripts/project.ts';
import { startFaultyProxy } from '../support/faulty-proxy.ts';
import { launch, tempDir } from '../support/processes.ts';

const ENTRY = `ops:admin:${digestOf('ops')}`;

/** The file of the stage dev. */
let file;
beforeEach(() => {
  vi.stubEnv('STAGES_DIR', tempDir());
  vi.stubEnv('AWS_REGION', undefined);
  file = join(process.env.STAGES_DIR, 'dev.yml');
});
afterEach(() => vi.unstubAllEnvs());

describe("the framework's own commands", () => {
  async function framework(...args) {
    const account = await startFaultyProxy();
    account.decide = () => 'deny';
    onTestFinished(() => account.stop());
    const env = awsVariables({ dynamodb: account.url, s3AndSqs: account.url });
    const { status, stdout } = await launch(process.execPath, [SERVERLESS, ...args], { env }).done;
    return { status, stdout, calls: account.calls };
  }

  it("package the stage's file, let a parameter win, and save nothing", async () => {
    const text = `region: eu-west-1\nkeys: [${ENTRY}]\nretentionDays: 365\ntimeZone: Asia/Taipei\ndealtOrder: true\n`;
    writeFileSync(file, text);
    const folder = tempDir();
    const { status, stdout } = await framework('package', '--package', folder, '--param=retentionDays=400');
    expect(status, stdout).toBe(0);
    const { provider } = JSON.parse(readFileSync(join(folder, 'serverless-state.json'), 'utf8')).service;
    const variablesOf = (id) => provider.compiledCloudFormationTemplate.Resources[id].Properties.Environment.Variables;
    expect([provider.region, variablesOf('AuthorizerLambdaFunction').KEYS]).toEqual(['eu-west-1', ENTRY]);
    expect(variablesOf('ReportLambdaFunction')).toMatchObject({
      LOG_RETENTION_DAYS: '400',
      REPORT_TIME_ZONE: 'Asia/Taipei',
      REPORT_DEALT_ORDER: 'true',
    });
    expect(readFileSync(file, 'utf8')).toBe(text);
  });

  it.each([
    ['package', 'workers: 1', 'from 2 to 1000'],
    ['package --param=timeZone=UTC+8', '', 'such as Asia/Shanghai'],
    [`package --stage ${'x'.repeat(45)}`, '', 'may have 44 characters'],
    ['deploy function --function authorizer', '', 'cannot be deployed alone'],
    ['deploy -f authorizer', '', 'cannot be deployed alone'],
    ['info', 'profile: games', 'AWS profile "games"'],
  ])('refuse "%s" with the file %j, before any call to AWS', async (command, text, words) => {
    writeFileSync(file, text);
    expect(await framework(...command.split(' '))).toEqual({
      status: 1,
      stdout: expect.stringContaining(words),
      calls: [],
    });
  });
});
