import { z } from 'zod';

/** What admins set in the portal, as opposed to the operator's environment variables. */
export const adminSettings = z.object({
  trashDays: z.number().int().min(0).max(365).describe('0 purges a deleted article after a minute'),
  cveLookup: z.boolean().describe('Whether single CVEs may be looked up outside, for their CVSS score'),
});
export type AdminSettings = z.infer<typeof adminSettings>;
