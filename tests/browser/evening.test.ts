import { expect, it } from 'vitest';
import released from '../fixtures/page-released.json' with { type: 'json' };
import { serveSite, useChromium } from './support.ts';

const site = serveSite();
const open = useChromium(site);
const THREE = 'screen=table&rules=casino&table=:1:Ada/:50:Bo/:20:Cy';
const ADD = 'Add to the evening';
const linesOf = async (page, list) =>
  (await page.locator(`${list} li`).allInnerTexts()).map((line) => line.replace(/\s+/g, ' '));
const storing = (text) => (page) => page.addInitScript((stored) => (localStorage['bullrun.evening'] ??= stored), text);

it('books rounds by type, with one tap for a tie, and ends with who pays whom', async () => {
  const { page, tap, shows, isInView } = await open(THREE, { permissions: ['clipboard-read', 'clipboard-write'] });
  await tap('Niu 7', 'Niu 7', 'No Niu');
  await shows(/Bo and Ada both have Niu 7/);
  await isInView('.question');
  await tap('Bo', ADD);
  await page.getByLabel('Name of Seat 2').fill('<b>Bob</b>');
  await tap('Cy leaves the table', 'Banker’s bid: more', 'Niu 1', 'Niu 2', ADD, 'Copy for a chat');
  expect(await linesOf(page, '.totals')).toEqual(['<b>Bob</b> +190', 'Cy −40', 'Ada −160', 'House +10']);
  await shows(/Copied/);
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(
    'The evening: 2 rounds\nAda pays <b>Bob</b> 160\nCy pays <b>Bob</b> 30\nCy pays House 10',
  );
});

it('keeps names, stakes and rules for the plain address, and says when a link has other rules', async () => {
  const { page, link, tap, shows } = await open(THREE);
  await tap('Niu 1', 'Niu 8', 'No Niu', ADD);
  await page.goto('about:blank');
  await page.goto(site.url);
  await tap(link('Table'), 'Niu 1', 'Niu 8', 'No Niu', ADD);
  expect(await linesOf(page, '.totals')).toEqual(['Bo +190', 'Cy −40', 'Ada −160', 'House +10']);

  await page.goto(`${site.url}#screen=table&rules=gnau`);
  await shows(/last round was played under other rules: Casino/);
  await tap('Use Casino');
  await shows(/Casino/, 'header');
});

it('corrects and removes any round, with undo, and counts none twice', async () => {
  const { page, link, tap, doubleTap, shows, isInView } = await open(THREE);
  await tap(link('Rules'), link('Table'), 'Niu 1', 'Niu 8', 'No Niu');
  await doubleTap(ADD);
  await shows(/What does Ada have/);
  await tap('Niu 3', 'Niu 2', 'Niu 1', ADD);
  await page.goBack();
  await page.goBack();
  await shows(/What does Ada have.*2 rounds/is);

  await tap('Correct round 1');
  await isInView('.notice');
  await tap('Bo: Niu 8', 'Niu 2', 'Save the correction');
  expect(await linesOf(page, '.totals')).toEqual(['Ada +37', 'Bo −2', 'Cy −40', 'House +5']);
  await doubleTap('Remove round 2');
  await shows(/1 round\b/i);
  await tap('Undo');
  await shows(/2 rounds/i);
});

it('books nothing while a hand or a stake is refused, and asks in view for the suits of a tie', async () => {
  const { page, button, tap, shows, isInView } = await open('screen=table&table=A,2,3,4,K:1:Ada/:1:Bo');
  const box = page.getByLabel('Type or paste the cards of Bo');
  await box.pressSequentially('A A 2 3 1O');
  await shows(/Card 5, “1O”, is not a card/);
  await isInView('.notice');
  expect([await box.inputValue(), await button(ADD).count()]).toEqual(['A A 2 3 1O', 0]);

  await box.fill('A 2 3 4');
  await tap('king');
  await shows(/Ada: Which suit is card 5/);
  await isInView('.question');
  await tap('king of hearts', 'king of spades');
  await page.getByLabel('Stake of Bo').fill('2.5');
  await shows(/Use a whole number from 1 to 100,000/);
  expect(await button(ADD).count()).toBe(0);
  await page.getByLabel('Stake of Bo').fill('25');
  await tap(ADD);
  expect(await linesOf(page, '.totals')).toEqual(['Bo +25', 'Ada −25']);
});

it('shows the whole of an ordinary name', async () => {
  const { page } = await open('screen=table&table=A,9,J,Q,K:1:Christopher+Wong/2,9,J,Q,K:500:Christopher+Lim');
  await page.locator('.seat .net').first().waitFor();
  expect(await page.$$eval('.who', (boxes) => boxes.map((box) => box.scrollWidth <= box.clientWidth))).toEqual([
    true,
    true,
  ]);
});

it('opens a released evening, and the released link of its last round as a correction', async () => {
  const { page, tap, shows } = await open(released.links.lastRound.slice(1), { before: storing(released.evening) });
  await shows(/You are correcting round 2/);
  await tap('Save the correction');
  await page.reload();
  await shows(/2 rounds/i);
  expect(await linesOf(page, '.totals')).toEqual(released.totals.map((line) => line.replace('The house', 'House')));
});

it('leaves an evening that it cannot read as it is, until a new one is started', async () => {
  const { page, tap, shows } = await open('screen=table', { before: storing('{"version":3}') });
  const stored = () => page.evaluate(() => JSON.parse(localStorage['bullrun.evening']).version);
  await shows(/cannot be read/);
  await tap('Niu 1');
  expect(await stored()).toBe(3);
  page.on('dialog', (dialog) => dialog.accept());
  await tap('Start a new evening');
  await expect.poll(stored).toBe(2);
});

it('follows another tab', async () => {
  const { context, tap } = await open(THREE);
  const other = await context.newPage();
  await other.goto(`${site.url}#screen=table&rules=casino`);
  await tap('Niu 1', 'Niu 8', 'No Niu', ADD);
  await other.getByText('The evening: 1 round').waitFor();
  expect(await linesOf(other, '.totals')).toContain('Bo +95');
});
