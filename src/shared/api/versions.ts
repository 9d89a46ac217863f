import { z } from 'zod';

export type Versioned<Item> = Item & { version: number };

/** Part of whatever people edit. */
export const versioned = { version: z.number() };

/** Part of a write. */
export const basedOn = {
  version: z.int32().positive().optional().describe('The version that the changes were made to'),
};
