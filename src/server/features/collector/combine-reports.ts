import { countriesOfEvent } from '#shared/countries/countries.ts';
import { SEVERITY_LEVELS } from '#shared/feeds/events.ts';
import type { Fields } from '#shared/fields.ts';
import { textAt } from '#shared/fields.ts';

/** It measures the quakes that others pass on, and names the nearest town. */
const LEADING_SERVICE = 'USGS';

/** One event from what each service last said of it. The result doesn't depend on which spoke first. */
export function combineReports(reports: Fields[]): Fields {
  const latest = new Map(reports.map((report) => [textAt(report, 'source'), report]));
  const rank = (source: string): string => (source === LEADING_SERVICE ? '' : source);
  const services = [...latest].sort(([one], [other]) => rank(one).localeCompare(rank(other)));
  const credits = services.map(([source, { link = null }]) => ({ source, link }));

  const all = services.map(([, report]) => report);
  if (all.length === 1) return { ...all[0], ...(all[0]?.link !== undefined && { credits }) };

  const distinct = (field: string): string[] =>
    [...new Set(all.map((report) => textAt(report, field)))].filter(Boolean);
  const countries = [...new Set(all.flatMap(countriesOfEvent))];
  return {
    ...Object.assign({}, ...all.toReversed()),
    credits,
    severity: distinct('severity').join(', ') || null,
    description: distinct('description').join('\n') || null,
    country: countries[0] ?? null,
    countries,
    level: SEVERITY_LEVELS.findLast((level) => distinct('level').includes(level)) ?? null,
    ended: all.some((report) => report.ended === true),
  };
}
