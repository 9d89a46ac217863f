import { Cron } from 'croner';
import { DAY, timestamp } from '#server/platform/time.ts';
import type { Preferences } from '#shared/api/delivery.ts';

/** When the user's clock next shows the chosen hour. */
export function nextTime({ hour, timeZone }: Pick<Preferences, 'hour' | 'timeZone'>): string {
  const next = new Cron(`0 ${hour} * * *`, { timezone: timeZone }).nextRun(new Date());
  return next?.toISOString() ?? timestamp(DAY);
}
