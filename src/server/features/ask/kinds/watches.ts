import type { WatchCollection } from '#shared/watchlist.ts';
import { findAlerts, MOST_ITEMS, maySeeAlerts } from '../../look-ups/index.ts';
import { allWatches } from '../../watchlist/index.ts';
import { alertFact, counted } from '../facts.ts';
import type { Findings } from '../findings.ts';
import { CLAIM_WORDS } from '../reading/question.ts';
import { during } from '../reading/time-span.ts';
import type { Asking } from './kind.ts';

const SUBJECTS: [asked: RegExp, collection?: WatchCollection][] = [
  [/\b(suppliers?|vendors?|third part(y|ies)|supply chain)\b/, 'suppliers'],
  [/\b(products?|software)\b/, 'products'],
  [/\b(?<!leak )(sites|offices|facilities|premises)\b/, 'sites'],
  [/\b(trips|travell?ers)\b/, 'trips'],
  [/\b(alerts?|watchlist)\b/],
];
const TROUBLE =
  /^(vulnerab.*|exploited|exposed|risk|danger|trouble|threat(s|ened)?|safe|open|sites?|listed|named)$/;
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
    term.startsWith('alert');
  if (!subject || !terms.every(isGeneral)) return null;

  if (!maySeeAlerts(reader))
    return [{ text: 'The watchlist and its alerts are TLP:AMBER, which is above your ceiling.' }];
  if (watchCollection && (await allWatches(platform.db, watchCollection)).length === 0) {
    return [{ text: `The watchlist has no ${watchCollection}, so none is being matched.` }];
  }

  const status = terms.includes('open') ? 'open' : undefined;
  const found = await findAlerts(platform, reader, {
    watchCollection,
    status,
    from: span?.from,
    limit: MOST_ITEMS,
  });
  const alerts = found.items.filter(
    ({ raisedAt, reopenedAt }) => !span?.to || (reopenedAt ?? raisedAt) < span.to,
  );
  const what = `${status ? 'open ' : ''}alerts${watchCollection ? ` for our ${watchCollection}` : ''}`;
  if (span?.to && found.total > MOST_ITEMS) {
    const since = `${what} raised${during({ from: span.from })}`;
    return counted(since, { facts: found.items.slice(0, SHOWN).map(alertFact), total: found.total });
  }
  return counted(span ? `${what} raised${during(span)}` : what, {
    facts: alerts.slice(0, SHOWN).map(alertFact),
    total: span?.to ? alerts.length : found.total,
  });
}
