import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { useWindowEvent } from '../browser/window-event.ts';
import { usePage } from './context.ts';
import { Button, isAnyBoxRefused } from './controls.tsx';
import { Notice } from './notices.tsx';

const PATIENCE_MS = 2000;

interface PrintProps {
  readonly sheet: 'chart' | 'par' | 'room';
  /** A tap on a sheet that is not ready yet is kept until it is. */
  readonly is: 'ready' | 'working' | 'refused';
}

export function PrintButton({ sheet, is }: PrintProps): VNode {
  const { words } = usePage();
  const [step, setStep] = useState<'wanted' | 'asked' | 'ignored'>();
  useWindowEvent('beforeprint', () => setStep(undefined));
  useEffect(() => {
    if (step === 'wanted' && is !== 'working') {
      setStep(is === 'ready' ? 'asked' : undefined);
      // The style sheet leaves the others out.
      document.body.dataset.sheet = sheet;
      if (is === 'ready') (window as Partial<Window>).print?.();
    }
    // The browser inside an app may do nothing, and not say so.
    const timer = step === 'asked' ? setTimeout(() => setStep('ignored'), PATIENCE_MS) : undefined;
    return () => clearTimeout(timer);
  }, [step, is]);
  return (
    <>
      <Button
        onClick={is !== 'refused' && (() => isAnyBoxRefused() || setStep(step === 'wanted' ? undefined : 'wanted'))}
      >
        {step === 'wanted' ? words.working : words.rules.print[sheet]}
      </Button>
      {step === 'ignored' && <Notice>{words.rules.cannotPrint}</Notice>}
    </>
  );
}
