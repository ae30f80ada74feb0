import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const loader = new URL('tests/support/strip-types.js', import.meta.url);
const registerLoader = `import { register } from 'node:module'; register(${JSON.stringify(loader.href)});`;

const root = fileURLToPath(new URL('.', import.meta.url))
  .replaceAll('\\', '/')
  .replace(/\W/g, '\\$&');
/** The library, and the literal rules that it is held to. */
const NATIVE = new RegExp(`${root}(lib/.*|tests/support/(literal|rule-book|dealing|paying|bidding))\\.ts$`);

export default defineConfig({
  test: {
    include: ['tests/**/*.test.ts'],
    // These need a browser, which .ci/browser finds.
    exclude: process.env.CHROMIUM ? [] : ['tests/browser/**'],
    setupFiles: ['tests/support/setup.ts'],
    // Limits on a hang, not measures of speed.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    maxWorkers: '100%',
    // Node loads these itself. Vitest would turn each use of an import into a getter, which makes hot loops far slower.
    server: { deps: { external: [/\/dist\//, NATIVE] } },
    execArgv: ['--import', `data:text/javascript,${encodeURIComponent(registerLoader)}`],
  },
});
