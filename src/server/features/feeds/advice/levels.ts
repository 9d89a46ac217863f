import { z } from 'zod';
import {
  countRows,
  type Db,
  fromJson,
  overwrite,
  type Rows,
  type Tables,
  toJson,
} from '#server/platform/db.ts';
import { paging } from '#server/platform/documents/schemas.ts';
import type { Server } from '#server/platform/http/route.ts';
import type { ParsedItem } from '#server/sources/source-kind.ts';
import {
  type Advice,
  type AdviceChange,
  advice,
  adviceChange,
  government,
  type Warning,
} from '#shared/api/advice.ts';
import { type Page, pageOf } from '#shared/api/replies.ts';
import { addTo } from '#shared/lists.ts';

const unlessBlank = (given: unknown): unknown => given || undefined;
const countryCode = z
  .string()
  .regex(/^[a-z]{2}$/i, 'must be a two-letter ISO 3166 code')
  .toUpperCase();

const adviceQuery = paging.extend({
  country: z.preprocess(unlessBlank, countryCode.optional()),
  government: z.preprocess(unlessBlank, government.optional()),
});
export type AdviceQuery = z.infer<typeof adviceQuery>;

/** `area` is '' for the whole country. */
export type PlaceAdvice = Advice & { area: string };

/** `item` is the news item that stands for the level. */
export type CurrentAdvice = PlaceAdvice & { item: ParsedItem; warnings: Warning[] | null };

const COLUMNS = ['government', 'country', 'level', 'wording', 'regional', 'updatedAt', 'link'] as const;

function adviceOf(row: Pick<Tables['advice'], (typeof COLUMNS)[number]> & { reasons?: string }): Advice {
  const { regional, reasons, ...rest } = row;
  return { ...rest, regional: regional === 1, ...(reasons && { reasons: fromJson<string[]>(reasons) }) };
}

export async function findCurrent(
  db: Db,
  { country, government, area }: PlaceAdvice,
): Promise<CurrentAdvice | undefined> {
  const row = await db
    .selectFrom('advice')
    .selectAll()
    .where((where) => where.and({ country, government, area }))
    .executeTakeFirst();
  if (!row) return undefined;
  const warnings = row.warnings === null ? null : fromJson<Warning[]>(row.warnings);
  return { ...adviceOf(row), area, item: fromJson<ParsedItem>(row.item), warnings };
}

export async function storeCurrent(trx: Db, current: CurrentAdvice): Promise<void> {
  const row = {
    ...current,
    regional: Number(current.regional),
    reasons: toJson(current.reasons ?? []),
    item: toJson(current.item),
    warnings: current.warnings && toJson(current.warnings),
  };
  await trx
    .insertInto('advice')
    .values(row)
    .onConflict(overwrite(['country', 'government', 'area'], row))
    .execute();
}

/** Returns the change's number, which is never used again. */
export async function insertChange(trx: Db, change: AdviceChange, area: string): Promise<number> {
  const inserting = trx.insertInto('advice_changes').values({ ...change, area });
  return (await inserting.returning('seq').executeTakeFirstOrThrow()).seq;
}

export async function listAdvice(db: Db, query: AdviceQuery): Promise<Page<Advice>> {
  const matching = wholeCountries(db, 'advice', query);
  const rows = await matching
    .select(COLUMNS)
    // For all countries they would be most of the reply, and the map has no use for them.
    .$if(query.country !== undefined, (some) => some.select('reasons'))
    .orderBy('country')
    .orderBy('government')
    .limit(query.limit)
    .offset(query.offset)
    .execute();
  return {
    items: rows.map(adviceOf),
    total: await countRows(matching),
  };
}

/** Each government's current advice for one country. */
export async function adviceFor(db: Db, country: string): Promise<Advice[]> {
  return (await listAdvice(db, { country, limit: government.options.length, offset: 0 })).items;
}

/** By country, the advice at level 3 or 4 for the whole of it, the strictest first. */
export async function adviceAgainstTravel(db: Db): Promise<Map<string, Advice[]>> {
  const strict = db.selectFrom('advice').where('area', '=', '').where('level', '>=', 3);
  const rows = await strict.select(COLUMNS).orderBy('level', 'desc').orderBy('government').execute();
  const byCountry = new Map<string, Advice[]>();
  for (const row of rows) addTo(byCountry, row.country, adviceOf(row));
  return byCountry;
}

export async function listAdviceChanges(db: Db, query: AdviceQuery): Promise<Page<AdviceChange>> {
  const matching = wholeCountries(db, 'advice_changes', query);
  const items = await matching
    .select(['government', 'country', 'from', 'to', 'fromWording', 'toWording', 'changedAt', 'link'])
    .orderBy('changedAt', 'desc')
    .orderBy('seq', 'desc')
    .limit(query.limit)
    .offset(query.offset)
    .execute();
  return { items, total: await countRows(matching) };
}

function wholeCountries(
  db: Db,
  table: 'advice' | 'advice_changes',
  { country, government }: AdviceQuery,
): Rows<'advice' | 'advice_changes'> {
  return db.selectFrom(table).where((where) => where.and({ area: '', country, government }));
}

export function addAdviceRoutes(server: Server, db: Db): void {
  server.get('/api/advice', {
    config: { access: 'reader', tokens: 'CLEAR' },
    schema: {
      summary: "List governments' current travel advice levels",
      querystring: adviceQuery,
      response: { 200: pageOf(advice) },
    },
    handler: (request) => listAdvice(db, request.query),
  });

  server.get('/api/advice/changes', {
    config: { access: 'reader', tokens: 'CLEAR' },
    schema: {
      summary: 'List changes of travel advice level, newest first',
      querystring: adviceQuery,
      response: { 200: pageOf(adviceChange) },
    },
    handler: (request) => listAdviceChanges(db, request.query),
  });
}
