import { z } from 'zod';

export const role = z.enum(['user', 'admin']);
export type Role = z.infer<typeof role>;

export const profile = z.object({ id: z.string(), email: z.string(), name: z.string(), role });
export type Profile = z.infer<typeof profile>;

/** Open to visitors, since the login page shows the product's name. */
export const sessionReply = z.object({
  productName: z.string(),
  singleSignOn: z.object({ label: z.string() }).nullable(),
  user: profile.nullable(),
});
export type SessionReply = z.infer<typeof sessionReply>;

export const setUpRequest = z.object({ token: z.string(), email: z.email(), password: z.string() });
export type SetUpRequest = z.infer<typeof setUpRequest>;
