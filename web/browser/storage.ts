export type StorageKey = 'bullrun.evening' | 'bullrun.language' | 'bullrun.settings';

export function load(key: StorageKey): string | null {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

/** False where the browser refuses to store it. */
export function store(key: StorageKey, text: string): boolean {
  try {
    localStorage.setItem(key, text);
    return true;
  } catch {
    return false;
  }
}
