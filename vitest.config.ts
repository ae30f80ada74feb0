import { defineConfig } from 'vitest/config';
import { nativeModules } from './tests/support/native-modules.ts';

export default defineConfig({
  plugins: [nativeModules()],
  test: {
    include: ['tests/**/*.test.ts'],
    // Steps of .ci/run have these: the first need a browser, and each of the others starts the Serverless Framework.
    exclude: [
      ...(process.env.CHROMIUM ? [] : ['tests/browser/**']),
      ...(process.env.FRAMEWORK ? [] : ['tests/framework/**']),
    ],
    setupFiles: ['tests/support/setup.ts'],
    // Limits on a hang, not measures of speed.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    maxWorkers: '100%',
    // So that files share started servers, solved games and compiled code.
    isolate: false,
    // Property tests make much garbage. They collect it less often with more room, and no core is free to help.
    execArgv: ['--min-semi-space-size=64', '--single-threaded-gc'],
  },
});
