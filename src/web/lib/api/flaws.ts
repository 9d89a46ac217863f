import type { Flaw, FlawEdit, FlawFilters, FlawPage } from '#shared/api/flaws.ts';
import { at, get, type Range, request } from './request.ts';

/** Not part of `api`, so that it stays out of the first bundle. */
export const flawsApi = {
  list: (query: FlawFilters & Range): Promise<FlawPage> => get('/vulnerabilities', query),
  find: (cve: string): Promise<Flaw> => get(at`/vulnerabilities/${cve}`),
  change: (cve: string, body: FlawEdit): Promise<Flaw> =>
    request('PATCH', at`/vulnerabilities/${cve}`, { body }),
};
