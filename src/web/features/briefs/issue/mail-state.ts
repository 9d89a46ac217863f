import { queryOptions, useQuery } from '@tanstack/react-query';
import type { Notifications } from '#shared/api/delivery.ts';
import { issueMailApi } from '#web/lib/api/issue-mail.ts';
import { api } from '#web/lib/api.ts';

export const MAILING_LIST_ADDRESS = '/briefs/mailing-list';

export const mailingListQuery = queryOptions({
  queryKey: ['issue-mail', 'list'],
  queryFn: issueMailApi.mailingList,
});

/** Whether the portal sends email, and up to which marking. */
export function useEmail(): Notifications['email'] | undefined {
  return useQuery({ queryKey: ['delivery', 'notifications'], queryFn: api.notifications }).data?.email;
}
