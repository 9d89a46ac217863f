import { z } from 'zod';
import type { Db } from '#server/platform/database/engine.ts';
import { atOneMoment } from '#server/platform/database/engine-of.ts';
import type { Collection } from '#server/platform/documents/collection.ts';
import { textFilters } from '#server/platform/documents/schemas.ts';
import type { Caller } from '#server/platform/http/caller.ts';
import { type Alert, alertEdit } from '#shared/api/alerts.ts';
import type { Fields } from '#shared/fields.ts';
import { changeAlerts } from './handle.ts';
import { findAlerts, listAlerts, TEXT_COLUMNS } from './list.ts';

/** Alerts are raised by matching, and never added or deleted by hand. */
export function alertCollection(db: Db): Collection {
  const time = z.iso.datetime({ offset: true });
  const flag = z.enum(['true', 'false']);

  async function update(
    id: string,
    edit: Fields,
    caller: Caller,
    retryKey?: string,
  ): Promise<Alert | undefined> {
    const { version, ...changes } = alertEdit.parse(edit);
    return (await changeAlerts(db, { ids: [id], changes, versions: { [id]: version } }, caller, retryKey))[0];
  }

  return {
    name: 'alerts',
    fields: alertEdit,
    filters: {
      ...textFilters([...TEXT_COLUMNS, 'q']),
      quiet: flag,
      withdrawn: flag,
      handedOver: flag.describe('A colleague assigned it, and the assignee has not yet seen that'),
      countedOrAssigned: z.literal('true').describe('It is not quiet, or it is assigned to someone'),
      since: time,
      before: time,
    },
    list: (query, reader) => atOneMoment(db, (now) => listAlerts(now, reader, query)),
    find: async (id, reader) => (await atOneMoment(db, (now) => findAlerts(now, reader, [id])))[0],
    writes: { access: 'user', update },
  };
}
