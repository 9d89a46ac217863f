import { WATCH_COLLECTIONS, WATCH_KINDS, type WatchCollection } from './watches/kinds.ts';

export const EXCLUDING_COLLECTIONS: WatchCollection[] = WATCH_COLLECTIONS.filter(
  (name) => WATCH_KINDS[name].matchesByName,
);

export function hasExclusions(collection: string): boolean {
  return EXCLUDING_COLLECTIONS.some((name) => name === collection);
}

export const EXCLUSION_KINDS = [
  'victim',
  'catalogue product',
  'vulnerability',
  'phrase',
  'headline',
] as const;

interface Excluded {
  kind: (typeof EXCLUSION_KINDS)[number];
  text: string;
}

/** `what` follows "Never match", and `reach` says how far that goes. Screens and the audit record share them. */
const WORDS: Record<Excluded['kind'], { what: string; reach: string }> = {
  victim: {
    what: 'the victim',
    reach: 'Also when it is claimed again, by any group. Other victims still match.',
  },
  'catalogue product': {
    what: 'the catalogue’s product',
    reach: 'Every flaw that is filed under exactly this name, now or later.',
  },
  vulnerability: { what: 'the vulnerability', reach: 'Only this one.' },
  phrase: {
    what: 'the phrase',
    reach: 'In any headline. A headline that also has the name outside this phrase still matches.',
  },
  headline: { what: 'the headline', reach: 'Only these exact words, from any source.' },
};

/** 'the victim “Tarn Dental”' */
export function excludedName({ kind, text }: Excluded): string {
  return `${WORDS[kind].what} “${text}”`;
}

export function reachOf({ kind }: Excluded): string {
  return WORDS[kind].reach;
}
