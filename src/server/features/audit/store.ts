import { type SelectQueryBuilder, sql } from 'kysely';
import { countRows } from '#server/platform/database/count-rows.ts';
import type { Db } from '#server/platform/database/engine.ts';
import { containingInAnyCase } from '#server/platform/database/like-pattern.ts';
import type { Tables } from '#server/platform/database/tables/tables.ts';
import type { AuditEntry, AuditFilter } from '#shared/api/audit.ts';
import type { Page } from '#shared/api/replies.ts';

type Entries = SelectQueryBuilder<Tables, 'audit', object>;

const EXPORT_BATCH = 1000;

export async function listAudit(
  db: Db,
  query: AuditFilter & { limit: number; offset: number },
): Promise<Page<AuditEntry>> {
  const entries = matching(db, query);
  return { items: await newest(entries.offset(query.offset), query.limit), total: await countRows(entries) };
}

export async function* allAudit(db: Db, filter: AuditFilter): AsyncGenerator<AuditEntry[]> {
  let batch = await newest(matching(db, filter), EXPORT_BATCH);
  for (let last = batch.at(-1); last; last = batch.at(-1)) {
    yield batch;
    batch = await newest(matching(db, filter).where('seq', '<', last.id), EXPORT_BATCH);
  }
}

function matching(db: Db, { area, q, from, to }: AuditFilter): Entries {
  let entries = db.selectFrom('audit');
  if (area) entries = entries.where('area', '=', area);
  if (from) entries = entries.where('at', '>=', `${from}T00:00:00.000Z`);
  if (to) entries = entries.where('at', '<=', `${to}T23:59:59.999Z`);
  if (!q) return entries;
  return entries.where(
    containingInAnyCase(sql`who || ' ' || address || ' ' || action || ' ' || target`, q.trim()),
  );
}

function newest(entries: Entries, limit: number): Promise<AuditEntry[]> {
  return entries
    .select(['seq as id', 'at', 'who', 'address', 'area', 'action', 'target'])
    .orderBy('seq', 'desc')
    .limit(limit)
    .execute();
}
