import type { GeneralSettings } from '#shared/api/settings.ts';
import type { Versioned } from '#shared/api/versions.ts';
import { request } from './request.ts';

export const settingsApi = {
  settings: (): Promise<Versioned<GeneralSettings>> => request('GET', '/settings'),
  changeSettings: (changes: Versioned<Partial<GeneralSettings>>): Promise<Versioned<GeneralSettings>> =>
    request('PATCH', '/settings', { body: changes }),
};
