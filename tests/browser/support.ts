import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { chromium } from 'playwright-core';
import { beforeAll, expect, onTestFinished } from 'vitest';
import { inProject } from '../../scripts/project.ts';

export const SMALL_PHONE = { width: 360, height: 560 };
export const DESKTOP = { width: 1280, height: 800 };
/** A limit on a hang, and not a measure of speed. */
export const PATIENCE = { timeout: 60_000 };
/** Chromium would otherwise call its makers. */
export const QUIET = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-quic',
];
/** A little more than the time in which the page takes two taps on one spot for a double tap. */
const PAUSE_MS = 450;
const LONG_PAUSE_MS = 850;

/** Serves the built page at every path, unless `answer` takes the request. `site.url` is set once the tests start. */
export function serveSite(answer = () => false) {
  const site = {};
  beforeAll(async () => {
    const html = readFileSync(inProject('dist/page/index.html'));
    const server = createServer((request, response) => {
      if (!answer(request, response)) response.setHeader('content-type', 'text/html').end(html);
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    site.url = `http://127.0.0.1:${server.address().port}/`;
    return () => server.close().closeAllConnections();
  });
  return site;
}

/** Gives a function that waits before a tap near the last one, as a person who means both taps would. */
export function pacer() {
  let last;
  return async ({ x, y, width, height }, isLong) => {
    const spot = { x: x + width / 2, y: y + height / 2, isLong };
    const isNear = last && Math.hypot(spot.x - last.x, spot.y - last.y) < 40;
    if (isNear) await new Promise((resolve) => setTimeout(resolve, last.isLong ? LONG_PAUSE_MS : PAUSE_MS));
    return (last = spot);
  };
}

/** Gives `open`, for a page in Chromium. The test fails on any console error that is left in `errors`. */
export function useChromium(site) {
  let browser;
  beforeAll(async () => {
    browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args: QUIET });
    return () => browser.close();
  });

  return async (link = '', { base = site.url, before, ...options } = {}) => {
    const context = await browser.newContext({
      viewport: SMALL_PHONE,
      locale: 'en-GB',
      reducedMotion: 'reduce',
      ...options,
    });
    context.setDefaultTimeout(PATIENCE.timeout);
    const page = await context.newPage();
    const [errors, requests] = [[], []];
    page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
    page.on('pageerror', (error) => errors.push(error.message));
    page.on('request', (request) => request.url().startsWith('http') && requests.push(request.url()));
    onTestFinished(async () => {
      await context.close();
      expect(errors).toEqual([]);
    });
    await before?.(page);
    await page.goto(link === '' ? base : `${base}#${link}`);
    return { page, context, errors, requests, ...gesturesOn(page) };
  };
}

function gesturesOn(page) {
  const pace = pacer();
  const button = (name) => page.getByRole('button', { name, exact: true }).first();
  const reach = async (target) => {
    const control = typeof target === 'string' ? button(target) : target;
    // Effects run after a frame, and may scroll.
    await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))));
    await control.and(page.locator(':not(:disabled)')).hover();
    const { x, y } = await pace(await control.boundingBox(), (await control.getAttribute('data-pause')) === 'long');
    return { x, y };
  };
  const text = (where = 'main') => page.locator(where).first().innerText();
  const isUncovered = (element) => {
    const { left, top, bottom, width } = element.getBoundingClientRect();
    return [top + 2, bottom - 2].every((y) => element.contains(document.elementFromPoint(left + width / 2, y)));
  };
  return {
    button,
    text,
    link: (name) => page.getByRole('link', { name, exact: true }),
    shows: (pattern, where) => expect.poll(() => text(where), PATIENCE).toMatch(pattern),
    /** All of it is on the screen, with nothing docked over it. */
    isInView: (where) =>
      expect.poll(() => page.locator(where).first().evaluate(isUncovered), { ...PATIENCE, message: where }).toBe(true),
    async tap(...targets) {
      for (const target of targets) {
        const { x, y } = await reach(target);
        await page.mouse.click(x, y);
      }
    },
    /** With its own times, so that a busy machine cannot pull the two taps apart. */
    async doubleTap(target, apartMs = 20) {
      const spot = await reach(target);
      const session = await page.context().newCDPSession(page);
      const start = Date.now() / 1000;
      for (const [at, type] of ['mousePressed', 'mouseReleased', 'mousePressed', 'mouseReleased'].entries()) {
        await session.send('Input.dispatchMouseEvent', {
          type,
          ...spot,
          button: 'left',
          clickCount: 1,
          timestamp: start + ((at >> 1) * apartMs + (at % 2)) / 1000,
        });
      }
    },
  };
}

export const linesOf = async (page, list) =>
  (await page.locator(`${list} li`).allInnerTexts()).map((line) => line.replace(/\s+/g, ' '));

export const CLIPBOARD = { permissions: ['clipboard-read', 'clipboard-write'] };
export const copiedIn = (page) => page.evaluate(() => navigator.clipboard.readText());

/** For `before`: what an earlier visit left, by the end of its key. */
export const storing = (items) => (page) =>
  page.addInitScript((stored) => {
    if (location.protocol !== 'http:') return;
    for (const [name, text] of Object.entries(stored)) localStorage[`bullrun.${name}`] ??= text;
  }, items);
