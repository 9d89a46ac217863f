import type { Brief, BriefQuery } from '#shared/api/briefs.ts';
import { request } from './request.ts';

export const briefsApi = {
  brief: (query: BriefQuery): Promise<Brief> => request('GET', '/brief', { query }),
};
