import { type AliasedRawBuilder, sql } from 'kysely';
import type { AuditEntry } from '#shared/api/audit.ts';
import type { Versioned } from '#shared/api/versions.ts';
import type { Fields } from '#shared/fields.ts';
import { audit } from '../audit.ts';
import { containing } from '../database/like-pattern.ts';
import { type Db, exclusively, fromJson, toJson } from '../db.ts';
import { inBatches } from '../pacing.ts';
import { Refusal } from '../refusal.ts';
import { describeChanges, describeValues, type FieldWords, fieldOf, quoted } from './describe.ts';
import { changedPaths, type MergeRules, mergeChanges } from './merge.ts';

/*
 * Versions, merging and audit for whatever people edit. A save takes its store's lock, and in that one
 * transaction calls `changesToApply`, writes, and calls `recordEdit`. Articles merge by the same rules,
 * against their own revisions.
 */

export interface Editable<Stored> {
  /** Keeps its versions apart from those of other kinds. It is stored, so it never changes. */
  kind: string;
  area: AuditEntry['area'];
  /** As it follows 'Changed': 'a site'. */
  noun: string;
  words: FieldWords;
  rules?: MergeRules;
  /** Empty for a thing of which there is only one. */
  nameOf(stored: Stored): string;
  /** The fields that people edit, under the names and in the forms that they send. */
  valuesOf(stored: Stored): Fields;
}

type Identified = { id: string };
type Kind = Pick<Editable<never>, 'kind'>;

/** Stands in for a secret's earlier value, and equals no value that can be sent for one. */
const FORGOTTEN = { forgotten: true };
const IDS_PER_QUERY = 1000;

/** Outside a save, give it the snapshot that the items came from. A newer version would hide a colleague's change. */
export async function withVersions<Item extends Identified>(
  db: Db,
  { kind }: Kind,
  items: Item[],
): Promise<Versioned<Item>[]> {
  const versions = new Map<string, number>();
  for await (const batch of inBatches(items, IDS_PER_QUERY)) {
    const ids = batch.map(({ id }) => id);
    const rows = await db
      .selectFrom('edits')
      .select(({ fn }) => ['id', fn.max('version').as('version')])
      .where('kind', '=', kind)
      .where('id', 'in', ids)
      .groupBy('id')
      .execute();
    for (const { id, version } of rows) versions.set(id, version);
  }
  return items.map((item) => ({ ...item, version: versions.get(item.id) ?? 1 }));
}

/** For a page that is read while it is sent, and so has no snapshot: one statement gives a row and its version. */
export function versionColumn(kind: string, id: string): AliasedRawBuilder<number, 'version'> {
  const edits = sql`edits where edits.kind = ${kind} and edits.id = ${sql.ref(id)}`;
  return sql<number>`(select coalesce(max(version), 1) from ${edits})`.as('version');
}

export async function versionOf(db: Db, editable: Kind, id: string): Promise<number> {
  const [found] = await withVersions(db, editable, [{ id }]);
  return found?.version ?? 1;
}

/**
 * Of changes that were made to `version`, those that don't merely send a field back as it was then.
 * Refuses all if a colleague has since changed one of them to something else. Without a version, all apply.
 */
export async function changesToApply<Stored extends Identified, Changes extends Fields>(
  trx: Db,
  editable: Editable<Stored>,
  stored: Stored,
  sent: Changes & { version?: number },
): Promise<Partial<Changes>> {
  const { version } = sent;
  const changes: Partial<Changes> = { ...sent };
  Reflect.deleteProperty(changes, 'version');
  if (version === undefined) return changes;
  const current = editable.valuesOf(stored);
  const newest = await versionOf(trx, editable, stored.id);
  if (version > newest)
    throw new Refusal('conflict', `There is no version ${version}: the newest is ${newest}.`);

  const base = { ...current, ...(await replacedSince(trx, editable, stored.id, version)) };
  const { merged, clashes } = mergeChanges(base, current, changes, editable.rules);
  if (clashes.length > 0) {
    const labels = clashes.map((name) => fieldOf(editable.words, name).label).join(', ');
    const open = Object.entries(current).filter(([name]) => !fieldOf(editable.words, name).secret);
    throw new Refusal('conflict', `Someone else has changed ${labels} meanwhile. Nothing was saved.`, {
      fields: clashes,
      current: { ...Object.fromEntries(open), version: newest },
    });
  }
  const changed = new Set(changedPaths(current, merged));
  for (const name of Object.keys(changes)) if (!changed.has(name)) Reflect.deleteProperty(changes, name);
  return changes;
}

/** Of a field that several edits changed, the earliest value. */
export async function replacedSince(db: Db, { kind }: Kind, id: string, version: number): Promise<Fields> {
  const edits = await db
    .selectFrom('edits')
    .select('replaced')
    .where('kind', '=', kind)
    .where('id', '=', id)
    .where('version', '>', version)
    .orderBy('version', 'desc')
    .execute();
  return Object.fromEntries(edits.flatMap(({ replaced }) => Object.entries(fromJson(replaced))));
}

/** Counts a version and writes the audit entry. There is no `before` for an addition, and no `after` for a deletion. */
export async function recordEdit<Stored extends Identified>(
  trx: Db,
  editable: Editable<Stored>,
  before: Stored | undefined,
  after: Stored | undefined,
): Promise<void> {
  if (before && after) await countVersion(trx, editable, before, after);
  else if (before) await forgetVersions(trx, editable, [before.id]);
  await auditEdit(trx, editable, before, after);
}

/** The entry alone, for what has no versions. An edit that changes nothing gets none. */
export async function auditEdit<Stored>(
  trx: Db,
  { area, noun, words, nameOf, valuesOf }: Omit<Editable<Stored>, 'kind'>,
  before: Stored | undefined,
  after: Stored | undefined,
): Promise<void> {
  const subject = after ?? before;
  if (!subject) return;
  const name = nameOf(subject);
  const write = (verb: string, details: string[]): Promise<void> =>
    audit(trx, {
      area,
      action: `${verb} ${noun}`,
      target: [...(name && [quoted(name)]), ...details].join('; '),
    });

  if (before && after) {
    const changes = describeChanges(words, valuesOf(before), valuesOf(after));
    if (changes.length > 0) await write('Changed', changes);
    return;
  }
  const others = Object.entries(valuesOf(subject)).filter(([, value]) => value !== name);
  await write(after ? 'Added' : 'Deleted', describeValues(words, Object.fromEntries(others)));
}

/** For a change that has an audit entry of another kind, such as an import's. */
export async function countVersion<Stored extends Identified>(
  trx: Db,
  editable: Editable<Stored>,
  before: Stored,
  after: Stored,
): Promise<void> {
  const earlier = editable.valuesOf(before);
  const replaced = changedPaths(earlier, editable.valuesOf(after)).map((name) => [
    name,
    fieldOf(editable.words, name).secret ? FORGOTTEN : (earlier[name] ?? null),
  ]);
  if (replaced.length === 0) return;
  const version = (await versionOf(trx, editable, before.id)) + 1;
  await trx
    .insertInto('edits')
    .values({ kind: editable.kind, id: before.id, version, replaced: toJson(Object.fromEntries(replaced)) })
    .execute();
}

/** For a field whose earlier values must leave no trace. A change that is based on one of them clashes. */
export async function forgetEarlierValues(trx: Db, { kind }: Kind, id: string, name: string): Promise<void> {
  const edits = await trx
    .selectFrom('edits')
    .select(['version', 'replaced'])
    .where((edit) => edit.and({ kind, id }))
    .where(containing('replaced', toJson(name)))
    .execute();
  for (const { version, replaced } of edits) {
    await trx
      .updateTable('edits')
      .set({ replaced: toJson({ ...fromJson<Fields>(replaced), [name]: FORGOTTEN }) })
      .where((edit) => edit.and({ kind, id, version }))
      .execute();
  }
}

/** For things that are deleted. */
export async function forgetVersions(trx: Db, { kind }: Kind, ids: string[]): Promise<void> {
  for await (const batch of inBatches(ids, IDS_PER_QUERY)) {
    await trx.deleteFrom('edits').where('kind', '=', kind).where('id', 'in', batch).execute();
  }
}

interface Definition<Value> extends Pick<Editable<Value>, 'kind' | 'noun' | 'words' | 'rules'> {
  read(db: Db): Promise<Value>;
  /** `value` is the stored one with `changes` laid over it. It may refuse, and then nothing is saved. */
  write(trx: Db, value: Value, changes: Partial<Value>): Promise<void>;
}

/** A group of settings that admins edit in one form, and that is saved whole or not at all. */
export interface EditedSetting<Value> {
  read(db: Db): Promise<Versioned<Value>>;
  change(db: Db, sent: Partial<Value> & { version?: number }): Promise<Versioned<Value>>;
}

/** There is only one of each kind. */
const ID = 'portal';

export function editedSetting<Value extends Fields>({
  read,
  write,
  ...definition
}: Definition<Value>): EditedSetting<Value> {
  const editable: Editable<{ id: string; value: Value }> = {
    ...definition,
    area: 'admin',
    nameOf: () => '',
    valuesOf: ({ value }) => value,
  };

  async function readWithVersion(db: Db): Promise<Versioned<Value>> {
    const version = await versionOf(db, editable, ID);
    return { ...(await read(db)), version };
  }

  return {
    read: readWithVersion,
    change: (db, sent) =>
      exclusively(db, 'settings', async (trx) => {
        const before = { id: ID, value: await read(trx) };
        const changes = await changesToApply<typeof before, Partial<Value>>(trx, editable, before, sent);
        await write(trx, { ...before.value, ...changes }, changes);
        await recordEdit(trx, editable, before, { id: ID, value: await read(trx) });
        return readWithVersion(trx);
      }),
  };
}
