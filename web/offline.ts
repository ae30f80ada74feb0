// The service worker. It keeps the page and its manifest, and touches no other request, so nothing of the log is cached.
// A visit gets the kept copy at once, and fetches the next visit's. So a new release never replaces a page that is open.

/** Its own types cannot be loaded beside those of the DOM. */
interface WorkerEvent extends Event {
  readonly request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}

declare const registration: ServiceWorkerRegistration;
declare function skipWaiting(): Promise<void>;

const CACHE = 'bullrun-page';
const PAGE = registration.scope;
const MANIFEST = `${PAGE}?part=manifest`;
/** The first visit asks for several parts at once, and the gateway may throttle that. */
const WAITS_MS = [1000, 3000, 9000];

/** A refusal, or another site's sign-in page, is passed on and never kept. */
async function refresh(url: string): Promise<Response> {
  const response = await fetch(url, { cache: 'no-cache' });
  if (isOurs(response)) await (await caches.open(CACHE)).put(url, response.clone());
  return response;
}

function isOurs({ ok, headers }: Response): boolean {
  return ok && headers.has('bullrun-part');
}

async function install(): Promise<void> {
  for (const wait of WAITS_MS) {
    if (await refresh(PAGE).then(isOurs, () => false)) break;
    await new Promise((resolve) => setTimeout(resolve, wait));
  }
  await skipWaiting();
}

function serve(event: WorkerEvent): void {
  const { url, mode, method } = event.request;
  const isPage = mode === 'navigate' && method === 'GET' && url.split(/[?#]/)[0] === PAGE && !url.includes('?part=');
  if (!isPage && url !== MANIFEST) return;
  const key = isPage ? PAGE : MANIFEST;
  const fresh = refresh(key);
  event.waitUntil(fresh.catch(() => undefined));
  event.respondWith(caches.match(key, { cacheName: CACHE, ignoreVary: true }).then((kept) => kept ?? fresh));
}

addEventListener('install', (event) => (event as WorkerEvent).waitUntil(install()));
addEventListener('fetch', (event) => serve(event as WorkerEvent));

export {};
