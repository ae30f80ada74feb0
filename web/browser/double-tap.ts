const DOUBLE_TAP_MS = 400;
const SAME_SPOT_PX = 24;

/**
 * A tap may put another control under the finger, so the second half of a double tap is ignored everywhere.
 * A control with `data-repeats`, such as the key of a rank, takes a quick tap after one on a control like it.
 */
export function ignoreDoubleTaps(): void {
  let last: { press: PointerEvent; repeater: Element | null } | undefined;
  let press: PointerEvent | undefined;
  addEventListener('pointerdown', (event) => (press = event), true);
  addEventListener('keydown', () => (press = undefined), true);

  const judge = (click: MouseEvent): void => {
    // With no press of its own, a click comes from the keyboard, or from a label to its input.
    if (!press) return;
    const before = last;
    last = { press, repeater: (click.target as Element).closest('[data-repeats]') };
    press = undefined;
    if (!before || (last.repeater && before.repeater?.isConnected)) return;
    const [first, second] = [before.press, last.press];
    const distance = Math.hypot(second.clientX - first.clientX, second.clientY - first.clientY);
    if (second.timeStamp - first.timeStamp > DOUBLE_TAP_MS || distance > SAME_SPOT_PX) return;
    last = before;
    click.preventDefault();
    click.stopPropagation();
  };
  addEventListener('click', judge, true);
}
