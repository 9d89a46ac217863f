import type { IssueMailing, ListedAddress } from '#shared/api/mailing-list.ts';
import type { Page } from '#shared/api/replies.ts';
import { addressOf, at, get, post, request } from './request.ts';

/** Not a part of `api`, which every visitor loads. */
export const issueMailApi = {
  wordFileAddress: (number: number): string => addressOf(at`/briefs/${number}/export`),
  mailingList: (): Promise<Page<ListedAddress>> => get('/mailing-list'),
  addToList: (emails: string[]): Promise<void> => post('/mailing-list', { emails }),
  removeFromList: (id: string): Promise<void> => request('DELETE', at`/mailing-list/${id}`),
  mailings: (number: number): Promise<Page<IssueMailing>> => get(at`/briefs/${number}/mail`),
  mail: (number: number, emails: string[], key: string): Promise<void> =>
    post(at`/briefs/${number}/mail`, { emails }, { key }),
};
