import { z } from 'zod';
import { delivery } from './delivery.ts';
import { emailAddress } from './session.ts';

export const LONGEST_MAILING_LIST = 200;

export const listedAddress = z.object({
  id: z.string(),
  email: z.string(),
  account: z.enum(['active', 'disabled', 'none']).describe('Whether an account has this address'),
  addedAt: z.string(),
  addedBy: z.string(),
});
export type ListedAddress = z.infer<typeof listedAddress>;

const entry = z
  .string()
  .trim()
  .toLowerCase()
  .max(254, { abort: true })
  .refine((text) => emailAddress.safeParse(text).success, {
    error: ({ input }) => `must be email addresses, and “${input}” is not one`,
  });

export const addresses = z.object({
  emails: z.array(entry).min(1, { error: 'must include an email address' }).max(LONGEST_MAILING_LIST),
});

/** Someone on the list, and the last mail of one issue to them, for as long as the delivery log keeps it. */
export const issueMailing = listedAddress.extend({
  last: delivery.pick({ status: true, outcome: true, createdAt: true }).nullable(),
  hasIt: z.boolean().describe('Whether any mail carried the issue, and not only a notice'),
});
export type IssueMailing = z.infer<typeof issueMailing>;
