import { AsyncLocalStorage } from 'node:async_hooks';
import type { AuditEntry } from '#shared/api/audit.ts';
import type { Db } from './database/engine.ts';
import { timestamp } from './time.ts';

type Actor = Pick<AuditEntry, 'who' | 'address'>;

const actors = new AsyncLocalStorage<Actor>();
const SYSTEM: Actor = { who: 'system', address: '' };

/** Whatever `work` does, however deep down, is recorded as this actor's. */
export function actingAs<Result>(actor: Actor, work: () => Result): Result {
  return actors.run(actor, work);
}

/** Give it the change's own transaction, so that neither commits without the other. */
export async function audit(
  trx: Db,
  entry: Pick<AuditEntry, 'area' | 'action'> & Partial<Pick<AuditEntry, 'target' | 'who'>>,
): Promise<void> {
  const { area, action, target = '' } = entry;
  const { who, address } = actors.getStore() ?? SYSTEM;
  await trx
    .insertInto('audit')
    .values({ at: timestamp(), who: entry.who ?? who, address, area, action, target: target.slice(0, 500) })
    .execute();
}
