import { useLayoutEffect } from 'preact/hooks';

export function useWindowEvent(name: keyof WindowEventMap, listener: () => void): void {
  useLayoutEffect(() => {
    addEventListener(name, listener);
    return () => removeEventListener(name, listener);
  });
}
