export const missed: string[] = [];

export function heading(title: string): void {
  console.log(`\n${title}`);
}

export function figure(name: string, value: string): void {
  console.log(`  ${name.padEnd(52)}${value}`);
}

export function target(name: string, value: string, goal: string, isMet: boolean): void {
  figure(name, `${value}  [${goal}: ${isMet ? 'met' : 'MISSED'}]`);
  if (!isMet) missed.push(name);
}

export function show(value: number): string {
  return value >= 100 ? Math.round(value).toLocaleString('en-US') : value.toPrecision(3);
}
