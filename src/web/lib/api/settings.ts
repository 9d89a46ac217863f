import type { AdminSettings } from '#shared/api/settings.ts';
import { request } from './request.ts';

export const settingsApi = {
  settings: (): Promise<AdminSettings> => request('GET', '/settings'),
  changeSettings: (changes: Partial<AdminSettings>): Promise<AdminSettings> =>
    request('PATCH', '/settings', { body: changes }),
};
