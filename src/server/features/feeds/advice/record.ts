import { isDeepStrictEqual } from 'node:util';
import type { Db } from '#server/platform/db.ts';
import { derivedId } from '#server/platform/ids.ts';
import { timestamp } from '#server/platform/time.ts';
import { ADVICE_NAMES, type AdvisoryItem } from '#server/sources/reading/advisories.ts';
import type { ParsedItem } from '#server/sources/source-kind.ts';
import type { AdviceChange, Warning } from '#shared/api/advice.ts';
import { countryName } from '#shared/countries/countries.ts';
import { isCapitalised, wordsIn } from '#shared/countries/place-mentions.ts';
import { cut } from '#shared/text.ts';
import { type CurrentAdvice, findCurrent, insertChange, type PlaceAdvice, storeCurrent } from './levels.ts';

/**
 * Stores the levels that the items state, and returns the items to store as news. A government that lists
 * only its current levels gets one item for each level, which stays as it is however often it is re-dated,
 * but for its summary.
 * The caller holds the feed's lock.
 */
export async function recordAdvice(trx: Db, items: AdvisoryItem[]): Promise<ParsedItem[]> {
  const news: ParsedItem[] = [];
  for (const item of items) {
    const advice = item.advice ? { ...item.advice, area: '' } : item.areaAdvice;
    if (!advice) {
      news.push(item);
      continue;
    }
    const before = await findCurrent(trx, advice);
    const { key, fields, body, warnings = [], reasons = [] } = item;
    const now = await nextAdvice(trx, before, { ...advice, reasons, item: { key, fields }, warnings });
    if (!isDeepStrictEqual(now, before)) await storeCurrent(trx, now);

    if (advice.government !== 'uk')
      news.push(before ? { ...now.item, body: now === before ? undefined : body } : item);
    else if (before && now.item !== before.item) news.push(item, now.item);
    else news.push(item);

    const warned = before && newWarningsItem(before, now);
    if (warned) news.push(warned);
  }
  return news;
}

async function nextAdvice(
  trx: Db,
  before: CurrentAdvice | undefined,
  stated: CurrentAdvice,
): Promise<CurrentAdvice> {
  if (!before) return stated;
  if (isOutdated(stated, before)) return before;
  // Several of the UK's alert statuses share a level.
  const hasChanged =
    stated.level !== before.level || (stated.government === 'uk' && stated.wording !== before.wording);
  const item = hasChanged ? await recordChange(trx, before, stated) : before.item;
  return { ...stated, updatedAt: stated.updatedAt ?? before.updatedAt, item };
}

/** A stored date in the future is the publisher's mistake, and must not block every later change. */
function isOutdated(stated: PlaceAdvice, { updatedAt }: PlaceAdvice): boolean {
  if (!stated.updatedAt || !updatedAt) return false;
  return stated.updatedAt < updatedAt && updatedAt <= timestamp();
}

async function recordChange(trx: Db, before: PlaceAdvice, stated: CurrentAdvice): Promise<ParsedItem> {
  const { government, country, area, link } = stated;

  const changedAt = dateOfNews(before, stated);
  const adviceChange = { government, from: before.level, to: stated.level };
  const change = {
    ...adviceChange,
    country,
    fromWording: before.wording,
    toWording: stated.wording,
    changedAt,
    link,
  };
  return {
    key: `advice-change:${await insertChange(trx, change, area)}`,
    fields: {
      ...stated.item.fields,
      title: changeTitle(change, area),
      date: changedAt,
      country,
      ...(area && { area }),
      adviceChange,
    },
  };
}

/** What changes under an old date is still today's news. */
function dateOfNews(before: PlaceAdvice, { updatedAt }: PlaceAdvice): string {
  return updatedAt && updatedAt !== before.updatedAt && updatedAt < timestamp() ? updatedAt : timestamp();
}

/** 'Italy: US advice raised to Level 3: Reconsider Travel (was Level 2)'. */
function changeTitle(change: AdviceChange, area: string): string {
  const { government, country, fromWording, toWording } = change;
  const place = area || countryName(country);
  const [was] = fromWording.split(':');
  return `${place}: ${ADVICE_NAMES[government]} ${direction(change)} to ${toWording} (was ${was})`;
}

function direction({ from, to }: AdviceChange): string {
  if (from === to) return 'changed';
  return to > from ? 'raised' : 'lowered';
}

const TITLE_LENGTH = 300;

/**
 * A news item for the places that a government now warns against, and did not before. Those that list only their
 * current advice repeat their warnings for years, so each reading is compared with the last.
 */
function newWarningsItem(before: CurrentAdvice, now: CurrentAdvice): ParsedItem | undefined {
  const { government, country, area, link, updatedAt } = now;
  const stated = (now.warnings ?? []).filter(({ level }) => level > Math.max(before.level, now.level));
  const isInForce = ({ stance }: Warning): boolean => stance !== 'lifted';
  const earlier = (before.warnings ?? [])
    .filter(isInForce)
    .map((old): Warning => ({ ...old, stance: 'standing' }));
  const standing = [...earlier, ...stated.filter(({ stance }) => stance === 'standing')];

  const fresh = stated.filter((warning) => {
    // With no earlier reading to compare with, only the date and the words can tell that it is new.
    if (!before.warnings) return warning.stance === 'new' && updatedAt !== before.updatedAt;
    return (warning.stance === 'new' || warning.stance === 'stated') && addsAName(warning, standing, country);
  });
  if (fresh.length === 0) return undefined;

  const places = [...new Set(fresh.map((warning) => warning.places))].join('; ');
  const date = dateOfNews(before, now);
  const title = `${area || countryName(country)}: ${ADVICE_NAMES[government]} now warns against travel to ${places}`;
  const lifted = (now.warnings ?? []).filter((warning) => !isInForce(warning));
  return {
    key: `advice-warning:${government}:${country}:${date}:${derivedId(places)}`,
    fields: {
      title: cut(title, TITLE_LENGTH),
      date,
      link,
      country,
      warnings: [...fresh, ...standing, ...lifted],
    },
  };
}

/** Whether the warning names a place that no equally strict one did, or has dropped an exception. */
function addsAName({ level, places, except }: Warning, standing: Warning[], country: string): boolean {
  const asStrict = standing.filter((old) => old.level >= level);
  const known = new Set([countryName(country), ...asStrict.map((old) => old.places)].flatMap(namesIn));
  const names = namesIn(places);
  const stillExcepted = new Set(namesIn(except));
  const onceExcepted = asStrict.filter((old) => old.places === places).map((old) => namesIn(old.except));
  const hasLostException =
    onceExcepted.length > 0 && onceExcepted.every((once) => once.some((name) => !stillExcepted.has(name)));
  return hasLostException || names.some((name) => !known.has(name));
}

function namesIn(text: string): string[] {
  return wordsIn(text)
    .filter(isCapitalised)
    .map(({ key }) => key)
    .filter(Boolean);
}
