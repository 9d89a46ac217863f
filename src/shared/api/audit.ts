import { z } from 'zod';

const AUDIT_AREAS = [
  'sign-in',
  'account',
  'article',
  'watch',
  'alert',
  'feed',
  'import',
  'export',
  'admin',
] as const;

export const auditEntry = z.object({
  id: z.number(),
  at: z.string(),
  /** An email address, `visitor`, `command line` or `system`. */
  who: z.string(),
  address: z.string(),
  area: z.enum(AUDIT_AREAS),
  action: z.string(),
  /** The thing's name, and what changed. Never a secret, nor an article's text. */
  target: z.string(),
});
export type AuditEntry = z.infer<typeof auditEntry>;

export const auditFilter = z
  .object({
    area: z.enum(AUDIT_AREAS),
    q: z.string().max(300).describe('Text in who, address, action or target'),
    from: z.iso.date(),
    to: z.iso.date(),
  })
  .partial();
export type AuditFilter = z.infer<typeof auditFilter>;
