import type { AdminSettings } from '#shared/api/settings.ts';
import { api } from '#web/lib/api.ts';

/** What the form edits. The look-up's address has a route of its own. */
export type Settings = AdminSettings & { cveUrl: string };

export interface GroupProps {
  settings: Settings;
  change: (changes: Partial<Settings>) => void;
}

export async function readSettings(): Promise<Settings> {
  const [settings, { url }] = await Promise.all([api.settings(), api.cveService()]);
  return { ...settings, cveUrl: url };
}

export async function changeSettings({ cveUrl, ...changes }: Partial<Settings>): Promise<Settings> {
  // The address goes first, so that a refused one never leaves the look-up turned on with the old one.
  if (cveUrl !== undefined) await api.setCveService({ url: cveUrl });
  await api.changeSettings(changes);
  return readSettings();
}
