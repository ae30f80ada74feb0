import { expect, it } from 'vitest';
import { room } from '../../lib/index.ts';
import { SPECIAL_TYPES } from '../../lib/niuniu/types.ts';
import { CLIPBOARD, copiedIn, PATIENCE, serveSite, useChromium } from './support.ts';

const site = serveSite();
const open = useChromium(site);
const rulesOf = (page) => new URLSearchParams(new URL(page.url()).hash.slice(1)).get('rules');
const enter = async (box, text) => {
  await box.fill(text);
  await box.press('Tab');
};

it('keeps what was typed, and drops a refused number with its preset', async () => {
  const { page, tap, doubleTap, shows } = await open(
    'screen=rules&rules={"specials":["straight","bomb","dragon"],"multipliers":{"niu-niu":5}}',
  );
  const pays = (type) => page.getByLabel(`${type}: Pays`);
  await tap(page.locator('summary', { hasText: 'Types' }));
  await enter(pays('Straight'), '5');
  await enter(pays('Niu Niu'), '3');
  expect([await pays('Straight').inputValue(), await pays('Bomb').inputValue()]).toEqual(['5', '3']);

  await doubleTap('Do not play Straight');
  expect(JSON.parse(rulesOf(page)).specials).toEqual(['bomb', 'dragon']);
  await enter(pays('Niu 1'), '5000');
  await shows(/Use a whole number from 0 to 1,000/);
  page.once('dialog', (dialog) => dialog.accept());
  await tap('Common');
  expect([await pays('Niu 1').inputValue(), await page.locator('.notice').count()]).toEqual(['1', 0]);
});

it('changes house rules, and copies them', async () => {
  const { page, link, tap, shows } = await open('screen=rules&rules=casino', {
    permissions: ['clipboard-read', 'clipboard-write'],
  });
  const copied = () => expect.poll(() => page.evaluate(() => navigator.clipboard.readText()), PATIENCE);
  await shows(/95\.97%.*A player loses, of each stake\s+4\.03%.*from all seats\s+6\.\d\d% \(±0\.\d\d%/s);
  await tap(page.getByText('House rules'), page.getByLabel('The house is the banker'));
  await enter(page.getByLabel('Commission, %'), '0');
  await shows(/Return to player\s+100\.00%.*nobody bids/s);
  await tap('Copy as JSON');
  await copied().toBe('{"base":"casino","houseBanks":true,"commission":0}');
  await tap('Copy the link');
  await copied().toBe(page.url());
  await tap(link('NiuNiu'));
  await shows(/nobody bids/);
});

it('shows the text where the browser has no clipboard', async () => {
  const before = (page) => page.addInitScript(() => delete Navigator.prototype.clipboard);
  const { page, tap, isInView } = await open('screen=rules&rules=gnau', { before });
  await tap('Copy as JSON');
  await isInView('textarea');
  expect(await page.locator('textarea').inputValue()).toBe('{"base":"gnau"}');
});

it('prints the longest chart, the par sheet and the room, each on one sheet with its rules', async () => {
  const { page, tap, text } = await open('screen=rules&rules={"base":"gnau","runs":true}', {
    before: (each) => each.addInitScript(() => (globalThis.print = () => dispatchEvent(new Event('beforeprint')))),
  });
  await expect.poll(() => page.locator('.strategy tbody tr').count(), PATIENCE).toBe(44);
  for (const [button, has, lacks] of [
    ['Print chart', /strategy chart/i, /par sheet/i],
    ['Print par sheet', /par sheet/i, /strategy chart/i],
    ['Print room sheet', /with bidding/i, /par sheet|take the first row/i],
  ]) {
    await page.emulateMedia({ media: 'screen' });
    await tap(button);
    await expect.poll(() => page.getByRole('button', { name: 'Working it out…' }).count(), PATIENCE).toBe(0);
    await page.emulateMedia({ media: 'print' });
    const printed = await text();
    expect(printed).toMatch(has);
    expect(printed).not.toMatch(lacks);
    expect(printed).toMatch(/Gnau, changed.*Ties: Nobody pays.*3 and 6 may swap.*in a row.*Tonku ×5/);
    for (const format of ['A4', 'Letter']) {
      expect((await page.pdf({ format })).toString('latin1').match(/\/Type\s*\/Page\b/g)).toHaveLength(1);
    }
  }
});

it('prints a par sheet with every special on one sheet', async () => {
  const { page, shows } = await open(`screen=rules&rules=${JSON.stringify({ specials: SPECIAL_TYPES })}`, {
    before: (each) => each.addInitScript(() => addEventListener('load', () => (document.body.dataset.sheet = 'par'))),
  });
  await shows(/Return to player/);
  expect((await page.pdf({ format: 'Letter' })).toString('latin1').match(/\/Type\s*\/Page\b/g)).toHaveLength(1);
});

it('prints what was just typed at the first tap, copies nothing that is refused, and says when it cannot print', async () => {
  const before = (page) =>
    page.addInitScript(
      () => (globalThis.print = () => (globalThis.printed = document.querySelector('.par').textContent)),
    );
  const { page, tap, shows } = await open('screen=rules', { before, ...CLIPBOARD });
  await tap(page.getByText('House rules'));
  await page.getByLabel('Commission, %').fill('x');
  await tap('Copy the link');
  expect([await copiedIn(page), await page.locator('[aria-invalid=true]:focus').count()]).toEqual([
    expect.not.stringContaining('#v=2&screen=rules&rules=common'),
    1,
  ]);
  await page.getByLabel('Commission, %').fill('2,5%');
  await tap('Print par sheet');
  await expect
    .poll(() => page.evaluate(() => globalThis.printed), PATIENCE)
    .toMatch(/Commission, %: 2\.5.*Return to player/);
  await shows(/did not start printing/);
});

it('shows the room with the figures of room itself', async () => {
  const { page, shows } = await open('screen=rules&rules=casino&seats=3');
  const { house, styles } = room({ rules: 'casino', seats: 3, stakes: [100, 200, 300, 400, 500] });
  await shows(
    new RegExp(
      `${(house.gain / 100).toFixed(2)}.*Best.*\\s${Math.ceil(styles[0].balanceNeeded / 100)}\\s.*Random\\s+−\\d`,
      's',
    ),
    '.room',
  );
  expect(await page.locator('.lasting polyline').count()).toBe(5);
});
