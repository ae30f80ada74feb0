// Preloaded into a process, to print its peak resident memory in KiB as it ends.
import { readFileSync } from 'node:fs';

process.on('exit', () => {
  // On Linux, maxRSS starts from the size of the parent, so the kernel's own high-water mark is read there.
  const status = process.platform === 'linux' ? readFileSync('/proc/self/status', 'utf8') : '';
  console.error(`peak ${/VmHWM:\s*(\d+)/.exec(status)?.[1] ?? process.resourceUsage().maxRSS}`);
});
