import type { VNode } from 'preact';

// Drawn here, since fonts differ in their suits and some phones turn them into emoji.
const FILLED = {
  s: 'M12 1C9 6 2.5 9.5 2.5 14.2a4.7 4.7 0 0 0 8.3 3.1C10.6 19.7 9.8 21.5 8 23h8c-1.8-1.5-2.6-3.3-2.8-5.7a4.7 4.7 0 0 0 8.3-3.1C21.5 9.5 15 6 12 1z',
  h: 'M12 22.5C9 17 1.5 13.5 1.5 7.8A5.4 5.4 0 0 1 12 6a5.4 5.4 0 0 1 10.5 1.8C22.5 13.5 15 17 12 22.5z',
  c: 'M12 1a4.9 4.9 0 0 0-3.7 8.1 5 5 0 1 0 2.5 7.4C10.7 19.3 9.9 21.4 8 23h8c-1.9-1.6-2.7-3.7-2.8-6.5a5 5 0 1 0 2.5-7.4A4.9 4.9 0 0 0 12 1z',
  d: 'M12 .5C14.5 5 17.5 8.8 21 12c-3.5 3.2-6.5 7-9 11.5C9.5 19 6.5 15.2 3 12 6.5 8.8 9.5 5 12 .5z',
  joker: 'M12 1.5l3.1 6.9 7.4.8-5.5 5.1 1.5 7.4L12 18l-6.5 3.7L7 14.3 1.5 9.2l7.4-.8z',
};

const STROKED = {
  niuniu: 'M3 4c0 4 2 6 5 6h8c3 0 5-2 5-6M8 10l1 9c.2 1.3 1.3 2 3 2s2.8-.7 3-2l1-9M11 17.5h2',
  practice: 'M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zM12 8a4 4 0 1 0 0 8 4 4 0 0 0 0-8zM12 12h.01',
  straight: 'M3 20h4.5v-5H12v-5h4.5V5H21',
  table: 'M8 8h8a4 4 0 0 1 0 8H8a4 4 0 0 1 0-8zM8 4h1M15 4h1M8 20h1M15 20h1',
  rules: 'M4 7h9M17 7h3M4 17h3M11 17h9M15 4.5v5M9 14.5v5',
  log: 'M6 3h12v18H6zM9.5 8h5M9.5 12h5M9.5 16h3',
  undo: 'M9 5L4 10l5 5M4 10h10.5a5 5 0 0 1 0 10H11',
  up: 'M6 14l6-6 6 6',
  down: 'M6 10l6 6 6-6',
  remove: 'M7 7l10 10M17 7L7 17',
  edit: 'M4 20l1-4.5L16 4.5l3.5 3.5L8.5 19z',
  less: 'M6 12h12',
  more: 'M6 12h12M12 6v12',
};

export function Pip({ name }: { name: keyof typeof FILLED }): VNode {
  return (
    <svg class="pip" viewBox="0 0 24 24" aria-hidden="true">
      <path d={FILLED[name]} />
    </svg>
  );
}

export type IconName = keyof typeof STROKED;

export function Icon({ name }: { name: IconName }): VNode {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={STROKED[name]} />
    </svg>
  );
}
