// The main jobs, in a stock Firefox. Playwright drives only its own build of it, so these use Puppeteer.
import puppeteer from 'puppeteer-core';
import { beforeAll, expect, it, onTestFinished } from 'vitest';
import { pacer, PATIENCE, serveSite, SMALL_PHONE } from './support.ts';

const RECORD = {
  id: '019b5a52-0000-7000-8000-000000000000',
  at: '2026-12-24T20:00:00.000Z',
  query: 'pot',
  source: 'direct',
  caller: null,
  request: { players: [{ cards: 'A 9 J Q K' }, { cards: '2 9 J Q K' }] },
  answer: { players: [{ type: 'niu-niu', multiplier: 1, net: 10, result: 'win', decidedBy: 'type' }], commission: 0 },
  durationMs: 1,
};
const site = serveSite(
  ({ url }, response) => url.startsWith('/v1/queries') && response.end(JSON.stringify({ items: [RECORD] })),
);

let browser;
beforeAll(async () => {
  const extraPrefsFirefox = { 'intl.accept_languages': 'en-GB' };
  browser = await puppeteer.launch({
    browser: 'firefox',
    executablePath: process.env.FIREFOX,
    extraPrefsFirefox,
    timeout: 100_000,
  });
  return () => browser.close();
});

async function open(link) {
  const context = await browser.createBrowserContext();
  const page = await context.newPage();
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  onTestFinished(async () => {
    await context.close();
    expect(errors).toEqual([]);
  });
  page.setDefaultTimeout(PATIENCE.timeout);
  await page.setViewport(SMALL_PHONE);
  await page.goto(`${site.url}#${link}`);

  const pace = pacer();
  const tap = async (...names) => {
    for (const name of names) {
      const control = await page.waitForSelector(
        `::-p-xpath((//button|//a)[@aria-label="${name}" or not(@aria-label) and .="${name}"])`,
      );
      // To the middle of the screen, clear of what is docked, once the page has done its own scrolling.
      await control.evaluate(async (element) => {
        await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
        if (!element.closest('.pad, nav')) element.scrollIntoView({ block: 'center' });
      });
      const { x, y } = await pace(await control.boundingBox());
      await page.mouse.click(x, y);
    }
  };
  const shows = (pattern) => expect.poll(() => page.$eval('main', (main) => main.innerText), PATIENCE).toMatch(pattern);
  return { page, tap, shows };
}

it('advises on a hand, and finds a straight', async () => {
  const { page, tap, shows } = await open('rules=common');
  await tap('10', '4', '5', 'queen');
  await shows(/Bid 4\s+If someone else banks, stake 1.*Beats one opponent\s+\d/s);
  await tap('New hand', 'Undo', 'ace');
  await shows(/Niu Niu\s+牛牛/);
  await tap('Straight');
  await page.type('.card-box', '4 5 7 * 8');
  await shows(/A straight.*The joker stands for 6/s);
});

it('keeps an evening through a reload, and squares it up', async () => {
  const { page, tap, shows } = await open('screen=table&rules=casino&table=:1:Ada/:50:Bo');
  await tap('Put it on my table', 'Niu 7', 'Niu 7', 'Bo', 'Add to the evening');
  await shows(/1 round/i);
  await page.reload();
  await shows(/Ada pays Bo\s+95\s+Ada pays House\s+5/);
});

it('shows the par sheet, the chart and a logged round', async () => {
  const { page, tap, shows } = await open('screen=rules');
  await tap('Casino');
  await shows(/95\.97%.*a niu already/s);
  await tap('Log');
  await page.type('input[type=password]', 'key');
  await page.keyboard.press('Enter');
  await shows(/Player 1.*Niu Niu ×1 · wins on type.*\+10/s);
});
