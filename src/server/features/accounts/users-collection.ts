import { z } from 'zod';
import type { Collection } from '#server/platform/documents/collection.ts';
import { profile } from '#shared/api/session.ts';

/** Read-only, and holds only the caller's own profile. */
export const usersCollection: Collection = {
  name: 'users',
  fields: z.object({}),
  filters: {},
  list: async ({ limit, offset }, caller) => ({
    items: [profile.parse(caller)].slice(offset, offset + limit),
    total: 1,
  }),
  find: async (id, caller) => (id === caller.id ? profile.parse(caller) : undefined),
};
