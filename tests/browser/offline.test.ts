// The page as the stack's own function serves it.
import { beforeEach, expect, it } from 'vitest';
import { handler } from '../../dist/functions/page/index.js';
import { PATIENCE, serveSite, useChromium } from './support.ts';

let gateway;
beforeEach(() => void (gateway = { release: 'A', isThrottled: false, isDown: false }));

const site = serveSite(({ url, socket }, response) => {
  const { pathname, searchParams } = new URL(url, site.url);
  if (gateway.isDown) socket.destroy();
  else if (gateway.isThrottled) response.writeHead(429).end('{"message":"Too Many Requests"}');
  else if (pathname.includes('/v1/')) response.end('{"items":[]}');
  else {
    void handler({ queryStringParameters: Object.fromEntries(searchParams) }).then(({ headers, body }) =>
      response.writeHead(200, headers).end(body.replace('<body>', `<body data-release="${gateway.release}">`)),
    );
  }
  return true;
});
const open = useChromium(site);

const isKept = (page) => page.evaluate(async () => void (await navigator.serviceWorker.ready));
const cached = (page) =>
  page.evaluate(async () => {
    const cache = await caches.open('bullrun-page');
    return Promise.all(
      (await cache.keys()).map(async (request) => [request.url, await (await cache.match(request)).text()]),
    );
  });

async function visit(page, url) {
  await page.goto('about:blank');
  await page.goto(url);
  return page.locator('body').getAttribute('data-release');
}

it.each(['', 'base'])('opens with its evening when the gateway is gone or throttles, at /%s', async (path) => {
  const base = site.url + path;
  const before = (page) =>
    page.addInitScript(
      () => navigator.storage && (navigator.storage.persist = async () => (globalThis.wasAsked = true)),
    );
  const { page, errors, tap, shows } = await open('screen=table', { base, before });
  await tap('Niu 1', 'Niu 2', 'Niu 3', 'Add to the evening');
  await isKept(page);
  expect(await page.evaluate(() => globalThis.wasAsked)).toBe(true);

  for (const trouble of [{ isDown: true }, { isThrottled: true }]) {
    gateway = trouble;
    await visit(page, `${base}#cards=10,4,5,Q`);
    await shows(/Bid 4/);
    await visit(page, `${base}?from=chat`);
    await tap('Back to the table');
    await shows(/1 round/i);
  }
  expect(errors.splice(0).filter((error) => !/manifest|Failed to load|fetching the script/i.test(error))).toEqual([]);
});

it('gets a new release by the next visit but one, never while it is open, and keeps nothing of the log', async () => {
  const { page, link, tap, shows } = await open();
  await isKept(page);
  gateway.release = 'B';
  expect(await visit(page, site.url)).toBe('A');
  await tap(link('Log'));
  await page.locator('input[type=password]').fill('key');
  await tap('Search');
  await shows(/No record matches/);
  await expect.poll(async () => (await cached(page)).join(), PATIENCE).toContain('data-release="B"');
  expect(await page.locator('body').getAttribute('data-release')).toBe('A');
  expect((await cached(page)).filter(([url]) => url.includes('/v1/'))).toEqual([]);
  expect(await visit(page, site.url)).toBe('B');
});

it('can be added to the home screen', async () => {
  const { page, context } = await open();
  const session = await context.newCDPSession(page);
  const { errors, data } = await session.send('Page.getAppManifest');
  expect([errors, JSON.parse(data).display]).toEqual([[], 'standalone']);
  const { installabilityErrors } = await session.send('Page.getInstallabilityErrors');
  // A test's browser is a private one.
  expect(installabilityErrors.filter(({ errorId }) => errorId !== 'in-incognito')).toEqual([]);
});
