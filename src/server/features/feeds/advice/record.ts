import { isDeepStrictEqual } from 'node:util';
import type { Db } from '#server/platform/database/engine.ts';
import { timestamp } from '#server/platform/time.ts';
import type { AdvisoryItem } from '#server/sources/reading/advisories.ts';
import type { ParsedItem } from '#server/sources/source-kind.ts';
import { changeTitle } from './change-title.ts';
import { newWarningsItem } from './new-warnings.ts';
import { type CurrentAdvice, findCurrent, insertChange, type PlaceAdvice, storeCurrent } from './store.ts';

/**
 * Keeps the levels that the items state, and answers the items to store as news. A government that lists
 * only its current levels gets one item for each level, which stays as it is however often it is re-dated.
 * The caller holds the lock on `travel_advice`.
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
    const { key, fields, warnings = [] } = item;
    const now = await nextAdvice(trx, before, { ...advice, item: { key, fields }, warnings });
    if (!isDeepStrictEqual(now, before)) await storeCurrent(trx, now);

    if (advice.government !== 'uk') news.push(before ? now.item : item);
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

/** A stored date that lies ahead is a publisher's slip, and must not shut out every later change. */
function isOutdated(stated: PlaceAdvice, { updatedAt }: PlaceAdvice): boolean {
  if (!stated.updatedAt || !updatedAt) return false;
  return stated.updatedAt < updatedAt && updatedAt <= timestamp();
}

async function recordChange(trx: Db, before: PlaceAdvice, stated: CurrentAdvice): Promise<ParsedItem> {
  const { government, country, area, link, updatedAt } = stated;
  // A level that changes under an old date is still today's news.
  const changedAt =
    updatedAt && updatedAt !== before.updatedAt && updatedAt < timestamp() ? updatedAt : timestamp();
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
