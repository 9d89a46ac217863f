import { AsyncLocalStorage } from 'node:async_hooks';
import type { AuditEntry } from '#shared/api/audit.ts';
import { cut } from '#shared/text.ts';
import type { Db } from './db.ts';
import { timestamp } from './time.ts';

type Actor = Pick<AuditEntry, 'who' | 'address'>;

const actors = new AsyncLocalStorage<Actor>();
const SYSTEM: Actor = { who: 'system', address: '' };

/** Whatever `work` does, however deep down, is recorded as this actor's. */
export function actingAs<Result>(actor: Actor, work: () => Result): Result {
  return actors.run(actor, work);
}

export interface NewEntry
  extends Pick<AuditEntry, 'area' | 'action'>,
    Partial<Pick<AuditEntry, 'target' | 'who'>> {
  /** The article that it is about. Its title is added when the entry is read, so that a purge leaves none here. */
  articleSeq?: number;
  /** The same, for a file's name. */
  attachmentId?: string;
}

const LONGEST_TARGET = 2000;

/** Give it the change's own transaction, so that neither commits without the other. */
export async function audit(trx: Db, { target = '', ...entry }: NewEntry): Promise<void> {
  const { who, address } = actors.getStore() ?? SYSTEM;
  await trx
    .insertInto('audit')
    .values({
      ...entry,
      at: timestamp(),
      who: entry.who ?? who,
      address,
      target: cut(target, LONGEST_TARGET),
    })
    .execute();
}
