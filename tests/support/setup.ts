import fc from 'fast-check';
import { forgetAwsAccount } from '../../scripts/local/environment.ts';

forgetAwsAccount();
fc.configureGlobal({ seed: 20261225, numRuns: 300 });
