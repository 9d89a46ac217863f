import type { WatchCollection } from '#shared/watches/kinds.ts';
import { allWatches } from '../../watchlist/index.ts';
import { alertFact, counted, WATCHLIST_WITHHELD } from '../facts.ts';
import type { Findings } from '../findings.ts';
import { findAlerts, maySeeAlerts } from '../look-ups/alerts.ts';
import { CLAIM_WORDS } from '../reading/question.ts';
import { during } from '../reading/time-span.ts';
import type { Asking } from './kind.ts';

const SUBJECTS: [asked: RegExp, collection?: WatchCollection][] = [
  [/\b(suppliers?|vendors?|third part(y|ies)|supply chain)\b/, 'suppliers'],
  [/\b(products?|software|patch(ing)?)\b/, 'products'],
  [/\b(?<!leak )(sites|offices|facilities|premises)\b/, 'sites'],
  [/\b(trips|travell?ers)\b/, 'trips'],
  [/\b(alerts?|watchlist|urgent|worst|critical|priorit(y|ies))\b/],
];
const TROUBLE =
  /^(vulnerab.*|exploited|exposed|risk|danger|trouble|threat(s|ened)?|safe|open|sites?|listed|named|first)$/;
const GRAVE = /^(urgent|worst|critical|severe|serious|high|priorit(y|ies))$/;
const SHOWN = 8;

/** A whole part of the watchlist. One supplier or site is found by its name, among the passages. */
export async function aboutWatches({ platform, reader, question }: Asking): Promise<Findings | null> {
  const { wording, span, terms } = question;
  const [asked, watchCollection] = SUBJECTS.find(([words]) => words.test(wording)) ?? [];
  const subject = asked?.exec(wording)?.[0].split(' ');
  const isGeneral = (term: string): boolean =>
    Boolean(subject?.includes(term)) ||
    CLAIM_WORDS.test(term) ||
    TROUBLE.test(term) ||
    GRAVE.test(term) ||
    term.startsWith('alert');
  if (!subject || !terms.every(isGeneral)) return null;

  if (!maySeeAlerts(reader)) return [WATCHLIST_WITHHELD];
  if (watchCollection && (await allWatches(platform.db, watchCollection)).length === 0) {
    return [{ text: `The watchlist has no ${watchCollection}, so none is being matched.` }];
  }

  const isGrave = terms.some((term) => GRAVE.test(term));
  const isOpen = isGrave || terms.includes('open');
  const { items, total } = await findAlerts(platform, reader, {
    watchCollection,
    ...(isOpen && { status: 'open', quiet: false }),
    ...(isGrave && { minLevel: 'severe' }),
    ...span,
    limit: SHOWN,
  });
  const what = [
    isOpen && 'open',
    isGrave && 'severe or extreme',
    'alerts',
    watchCollection && `for our ${watchCollection}`,
    span && `raised${during(span)}`,
  ];
  return counted(what.filter(Boolean).join(' '), { facts: items.map(alertFact), total });
}
