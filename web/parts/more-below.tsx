import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { useWindowEvent } from '../browser/window-event.ts';
import { Button } from './controls.tsx';
import { Icon } from './icons.tsx';

/** The height of a panel's title. */
const GLIMPSE_PX = 32;

/** Goes just before a panel. While the docked pad hides all of that, a small tab on the pad names it. */
export function MoreBelow({ label }: { label: string }): VNode {
  const start = useRef<HTMLDivElement>(null);
  const [isHidden, setHidden] = useState(false);
  const look = (): void => {
    const top = start.current!.nextElementSibling?.getBoundingClientRect().top ?? 0;
    setHidden(top + GLIMPSE_PX > document.querySelector('.pad')!.getBoundingClientRect().top);
  };
  useWindowEvent('scroll', look);
  useEffect(() => {
    const observer = new ResizeObserver(look);
    observer.observe(document.body);
    return () => observer.disconnect();
  }, []);
  return (
    <div class="more-below" ref={start}>
      {isHidden && (
        <Button kind="" onClick={() => start.current!.nextElementSibling!.scrollIntoView()}>
          {label}
          <Icon name="down" />
        </Button>
      )}
    </div>
  );
}
