import { type Adviser, advisoryItem } from '#server/sources/reading/advisories.ts';
import type { ParsedItem } from '#server/sources/source-kind.ts';
import { government } from '#shared/api/advice.ts';
import { COUNTRIES } from '#shared/countries/countries.ts';
import { exampleLink, hoursBefore, scatter } from './example.ts';

const CODES_BY_LEVEL = [
  'JP SG PT PL NO NZ CH IE CZ CL KR TW',
  'FR DE IT ES NL IN BR MX TR ZA ID PH TH KE PE AE',
  'CO NG PK EG ET BD HN',
  'UA SD HT YE ML',
];

/** How far one government's level moves in the later round. */
const CHANGES: Readonly<Record<string, number>> = {
  'us:IT': 1,
  'us:CO': -1,
  'uk:KE': 1,
  'uk:BD': -1,
  'canada:PE': 1,
  'canada:ET': 1,
  'australia:PH': 1,
  'australia:TH': -1,
};

const WORDINGS = ['Normal precautions', 'Increased caution', 'Essential travel only', 'Do not travel'].map(
  (wording) => `${wording} [example]`,
);

const CAUSES = [
  'the risk of protests and transport strikes',
  'violent crime on intercity roads after dark',
  'the threat of kidnapping',
  'seasonal floods and limited medical care outside the cities',
];

function reasonsFor(country: string, level: number, index: number): string[] {
  if (level === 1) return [];
  return [`Invented example: level ${level} applies to ${country} due to ${CAUSES[index % CAUSES.length]}.`];
}

/** Two rounds for `recordAdvice`: invented levels from some weeks ago, then a few changes. */
export function exampleAdvice(now: Date): ParsedItem[][] {
  const first: ParsedItem[] = [];
  const later: ParsedItem[] = [];
  for (const { code, name } of COUNTRIES) {
    const level = CODES_BY_LEVEL.findIndex((codes) => codes.includes(code)) + 1;
    if (level === 0) continue;

    for (const each of government.options) {
      const index = first.length;
      const adviser: Adviser = { government: each, wordings: WORDINGS };
      const itemAt = (stated: number, hoursAgo: number): ParsedItem => {
        const item = advisoryItem(adviser, {
          name,
          destination: { country: code, area: '' },
          level: stated,
          regional: (stated === 2 || stated === 3) && scatter(index) > 0.6,
          date: hoursBefore(now, hoursAgo),
          link: exampleLink('advice', index),
          note: '',
          reasons: reasonsFor(name, stated, index),
        });
        return { ...item, key: `example-${item.key}:${stated}`, fields: { ...item.fields, example: true } };
      };
      first.push(itemAt(level, 24 * (30 + 60 * scatter(index))));
      const change = CHANGES[`${each}:${code}`];
      if (change) later.push(itemAt(level + change, 2 + 120 * scatter(index)));
    }
  }
  return [first, later];
}
