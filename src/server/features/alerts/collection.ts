import { z } from 'zod';
import type { Db } from '#server/platform/database/engine.ts';
import { alertChanges } from '#shared/api/alerts.ts';
import { type Collection, textFilters } from '../collections/index.ts';
import { changeAlerts } from './handle.ts';
import { FILTER_COLUMNS, findAlerts, listAlerts } from './store.ts';

/** Alerts are raised by matching, and never added or deleted by hand. */
export function alertCollection(db: Db): Collection {
  const time = z.iso.datetime({ offset: true });
  return {
    name: 'alerts',
    fields: alertChanges,
    filters: {
      ...textFilters([...FILTER_COLUMNS, 'q']),
      quiet: z.enum(['true', 'false']),
      since: time,
      before: time,
    },
    list: (query, { role }) => listAlerts(db, query, role),
    find: async (id, { role }) => (await findAlerts(db, [id], role))[0],
    writes: {
      access: 'user',
      update: async (id, changes, caller) => (await changeAlerts(db, [id], changes, caller))[0],
    },
  };
}
