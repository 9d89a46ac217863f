import { counted } from './text.ts';

export const MOST_STEPS = 10;
export const LONGEST_WAIT_MINUTES = 1440;

/** 'after 15 minutes, ana@example.com' */
export function describeStep({ afterMinutes, name }: { afterMinutes: number; name: string }): string {
  return `after ${counted(afterMinutes, 'minute')}, ${name}`;
}
