import { setImmediate } from 'node:timers/promises';
import type { Platform } from '#server/platform/platform.ts';
import type { SavedArticle } from '#server/platform/portal.ts';
import type { Mention } from '#shared/api/mentions.ts';
import { defang } from '#shared/indicators/defang.ts';
import type { Tlp } from '#shared/tlp.ts';
import { cveFactsOf, techniqueFactsOf } from '../collector/index.ts';
import { actorFactsOf } from './actor-facts.ts';
import { mentionsInArticle } from './find-mentions.ts';
import { knownActors } from './known-actors.ts';

const UNKNOWN_CVE = {
  exploited: null,
  ransomware: null,
  dueDate: null,
  name: null,
  epss: null,
  epssPercentile: null,
  cvss: null,
};

/** What the article mentions, with what is known of each. It reads the text, so it never waits for a rescan. */
export async function describeMentions(
  platform: Platform,
  { collection, article }: SavedArticle,
  ceiling: Tlp,
): Promise<Mention[]> {
  const { db } = platform;
  const names = await knownActors(db, { ceiling });
  const found = mentionsInArticle(collection, article, names);
  const valuesOf = (wanted: Mention['type']): string[] =>
    found.filter(({ type }) => type === wanted).map(({ value }) => value);
  const cves = await cveFactsOf(platform, valuesOf('cve'));
  const techniques = await techniqueFactsOf(db, valuesOf('technique'));

  const mentions: Mention[] = [];
  for (const { type, value, doubt } of found) {
    if (type === 'cve') {
      mentions.push({ type, value, ...UNKNOWN_CVE, ...cves.get(value) });
    } else if (type === 'technique') {
      mentions.push({ type, value, name: null, tactics: [], ...techniques.get(value) });
    } else if (type === 'actor') {
      mentions.push({ type, value, ...(await actorFactsOf(db, value, names)) });
      await setImmediate();
    } else {
      mentions.push({ type, value, defanged: defang(type, value), ...(doubt && { doubtful: true, doubt }) });
    }
  }
  return mentions;
}
