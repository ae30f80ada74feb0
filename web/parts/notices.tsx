import type { ComponentChildren, RefObject, VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { Attempt, Refusal } from '../logic/attempt.ts';
import { explain } from '../words/phrases.ts';
import { usePage } from './context.ts';

/** Scrolls its element clear of what is docked, whenever `occasion` changes to anything but false. */
export function useInView<Shown extends HTMLElement>(occasion: unknown = true): RefObject<Shown | null> {
  const element = useRef<Shown>(null);
  useEffect(() => {
    if (occasion !== false) element.current?.scrollIntoView({ block: 'nearest' });
  }, [occasion]);
  return element;
}

/** Something is wrong, and the user should see it now. */
export function Notice({ children }: { children: ComponentChildren }): VNode {
  return (
    <div class="notice" role="alert" ref={useInView<HTMLDivElement>()}>
      {children}
    </div>
  );
}

export function Refused({ refusal }: { refusal: Refusal }): VNode {
  return <Notice>{explain(refusal, usePage().words)}</Notice>;
}

interface ResultProps<Answer> {
  /** Undefined while a worker has it. */
  readonly of: Attempt<Answer> | undefined;
  readonly children: (answer: Answer) => ComponentChildren;
}

/** An answer, or its refusal, or a sign that it is on its way. A late refusal does not scroll the page under a finger. */
export function Result<Answer>({ of, children }: ResultProps<Answer>): VNode {
  const { words } = usePage();
  if (!of) return <p class="working">{words.working}</p>;
  return of.refusal ? <p class="notice">{explain(of.refusal, words)}</p> : <>{children(of.answer)}</>;
}
