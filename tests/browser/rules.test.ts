import { expect, it } from 'vitest';
import { PATIENCE, serveSite, useChromium } from './support.ts';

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
  await tap('Common');
  expect([await pays('Niu 1').inputValue(), await page.locator('.notice').count()]).toEqual(['1', 0]);
});

it('changes house rules, and copies them', async () => {
  const { page, link, tap, shows } = await open('screen=rules&rules=casino', {
    permissions: ['clipboard-read', 'clipboard-write'],
  });
  const copied = () => expect.poll(() => page.evaluate(() => navigator.clipboard.readText()), PATIENCE);
  await shows(/95\.97%.*A player loses, of each stake\s+4\.03%.*from all seats\s+6\.\d\d% ±0\.\d\d%/s);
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
  expect(await page.locator('textarea').inputValue()).toBe('"gnau"');
});

it('prints the longest chart and the par sheet, each on one sheet with its rules', async () => {
  const { page, tap, text } = await open('screen=rules&rules={"base":"gnau","runs":true}', {
    before: (each) => each.addInitScript(() => (globalThis.print = () => {})),
  });
  await expect.poll(() => page.locator('.strategy tbody tr').count(), PATIENCE).toBe(44);
  for (const [button, has, lacks] of [
    ['Print chart', /strategy chart/i, /par sheet/i],
    ['Print par sheet', /par sheet/i, /strategy chart/i],
  ]) {
    await page.emulateMedia({ media: 'screen' });
    await tap(button);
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
