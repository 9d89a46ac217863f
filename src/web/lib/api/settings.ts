import type { AdminSettings } from '#shared/api/settings.ts';
import type { CveService } from '#shared/api/sources.ts';
import { request } from './request.ts';

export const settingsApi = {
  settings: (): Promise<AdminSettings> => request('GET', '/settings'),
  changeSettings: (changes: Partial<AdminSettings>): Promise<AdminSettings> =>
    request('PATCH', '/settings', { body: changes }),
  cveService: (): Promise<CveService> => request('GET', '/settings/cve-service'),
  setCveService: (body: CveService): Promise<CveService> => request('PUT', '/settings/cve-service', { body }),
};
