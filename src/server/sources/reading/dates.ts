import { fold } from '#shared/text.ts';
import { type Day, readNamedDay } from './month-names.ts';

const LONGEST_DATE = 100;
const MONTH_LANGUAGES = ['en', 'de', 'es', 'fr', 'it', 'nl', 'pt'];

const MONTH_NAMES = MONTH_LANGUAGES.flatMap((language) => {
  const format = new Intl.DateTimeFormat(language, { month: 'long', timeZone: 'UTC' });
  return Array.from({ length: 12 }, (_, index) => ({
    name: fold(format.format(Date.UTC(2000, index))),
    month: index + 1,
  }));
});

const COMPACT = /^(\d{4})(\d{2})(\d{2})(?:t?(\d{2})(\d{2})(\d{2})?)?(?=$|[ z+-])/;
const CLOCK = /(?:t|\b)(\d{1,2}):(\d{2})(?::(\d{2})(?:[.,](\d+))?)?(?: ?([ap])\.?m\b\.?)?(?<rest>.*)$/;
const YEAR_FIRST = /^(?:[a-z]+ )?(\d{4}) (\d{1,2}|[a-z]+) (\d{1,2})$/;
const DAY_FIRST = /^(?:[a-z]+ ){0,2}(\d{1,2}) ([a-z]+) (\d{4}|\d{2})$/;
const MONTH_FIRST = /^(?:[a-z]+ )?([a-z]+) (\d{1,2}) (\d{4})$/;
const YEAR_LAST = /^(?:[a-z]+ )?(\d{1,2}) (\d{1,2}) (\d{4})$/;

/**
 * The moment as `toISOString` writes it. No zone means UTC. Null for an impossible date, an unknown
 * zone, and a date such as 01/02/2024 that could be either of two days.
 */
export function parseDate(text: string): string | null {
  return parseDateIn(undefined, text);
}

/** A language tag, such as pl-PL, settles a month's name that languages disagree on. */
export function parseDateIn(language: string | undefined, text: string): string | null {
  return parseCommonDate(text) ?? readMoment(text, (day) => readNamedDay(day, language));
}

/** Only numbers and the month names of `MONTH_LANGUAGES`. Stored keys are made from its results, so it must never read more forms. */
export function parseCommonDate(text: string): string | null {
  return readMoment(text, readCommonDay);
}

function readMoment(text: string, readDay: (text: string) => Day | null): string | null {
  if (text.length > LONGEST_DATE) return null;
  const plain = tidy(text);
  if (/^(\d{10}|\d{13})$/.test(plain)) return fromEpoch(Number(plain.padEnd(13, '0')));

  const clock = CLOCK.exec(plain);
  const [, hours = '0', minutes = '0', seconds = '0', fraction = '', half, rest = ''] = clock ?? [];
  // C's asctime puts the year last: 'Tue Jan 14 18:30:00 PST 2025'.
  const lateYear = /(?<= )\d{4}$/.exec(rest)?.[0] ?? '';
  const day = readDay(`${plain.slice(0, clock?.index)} ${lateYear}`);
  const offset = zoneOffset(rest.slice(0, rest.length - lateYear.length).trim());
  const hour = half ? (Number(hours) % 12) + (half === 'p' ? 12 : 0) : Number(hours);
  if (!day || !exists(day) || offset === null) return null;

  const endOfDay = hour === 24 && Number(minutes) === 0 && Number(seconds) === 0;
  if ((hour > 23 && !endOfDay) || Number(minutes) > 59 || Number(seconds) > 60) return null;
  const milliseconds = Number(fraction.slice(0, 3).padEnd(3, '0'));
  const [year, month, date] = day;
  return fromEpoch(
    Date.UTC(year, month - 1, date, hour, Number(minutes) - offset, Number(seconds), milliseconds),
  );
}

/** Null beyond four-digit years, where ISO text no longer sorts by time. */
export function fromEpoch(milliseconds: number): string | null {
  const moment = new Date(milliseconds);
  const year = moment.getUTCFullYear();
  return year >= 1000 && year <= 9999 ? moment.toISOString() : null;
}

function tidy(text: string): string {
  return fold(text)
    .replace(/\(.*\)|\[.*\]/g, ' ')
    .replace(/[\u2010-\u2013\u2212]/g, '-')
    .replace(/\s+/g, ' ')
    .trim()
    .replace(COMPACT, (_, year, month, day, hours = '00', minutes = '00', seconds = '00') => {
      return `${year}-${month}-${day} ${hours}:${minutes}:${seconds}`;
    });
}

function readCommonDay(text: string): Day | null {
  const words = text
    .replace(/(?<=\d)(st|nd|rd|th|er)\b|\b(at|of|de|um|gmt|utc)\b/g, ' ')
    .replace(/[ ,./年月日-]+/g, ' ')
    .trim();

  const yearFirst = YEAR_FIRST.exec(words);
  if (yearFirst) return dayOf(yearFirst[1], yearFirst[2], yearFirst[3]);
  const dayFirst = DAY_FIRST.exec(words);
  if (dayFirst) return dayOf(dayFirst[3], dayFirst[2], dayFirst[1]);
  const monthFirst = MONTH_FIRST.exec(words);
  if (monthFirst) return dayOf(monthFirst[3], monthFirst[1], monthFirst[2]);

  const [, first, second, year] = YEAR_LAST.exec(words) ?? [];
  if (year === undefined) return null;
  // Those who write dates with dots all put the day first.
  if (Number(first) > 12 || Number(first) === Number(second) || /\d\.\d/.test(text)) {
    return dayOf(year, second, first);
  }
  return Number(second) > 12 ? dayOf(year, first, second) : null;
}

function dayOf(year = '', month = '', day = ''): Day {
  // RFC 5322 §4.3: two-digit years below 50 are in this century.
  const century = Number(year) < 50 ? 2000 : 1900;
  return [Number(year) + (year.length === 2 ? century : 0), monthNumber(month), Number(day)];
}

function monthNumber(text: string): number {
  if (text.length < 3) return Number(text);
  return MONTH_NAMES.find(({ name }) => name.startsWith(text))?.month ?? Number.NaN;
}

function exists([year, month, day]: Day): boolean {
  const moment = new Date(Date.UTC(year, month - 1, day));
  return (
    moment.getUTCFullYear() === year && moment.getUTCMonth() === month - 1 && moment.getUTCDate() === day
  );
}

/** Hours east of UTC. An abbreviation with several meanings has RFC 822's, else the commonest in feeds. */
const ZONES_BY_HOURS: readonly [number, string][] = [
  [-10, 'hst'],
  [-9, 'akst'],
  [-8, 'pst akdt'],
  [-7, 'mst pdt'],
  [-6, 'cst mdt'],
  [-5, 'est cdt cot pet'],
  [-4, 'edt ast clt'],
  [-3.5, 'nst'],
  [-3, 'adt art brt clst'],
  [-2.5, 'ndt'],
  [-2, 'brst'],
  [0, 'z ut utc gmt wet'],
  [1, 'bst cet met mez wat west'],
  [2, 'cest mest mesz eet cat sast'],
  [3, 'eest eat idt msk trt'],
  [3.5, 'irst'],
  [4, 'gst'],
  [5, 'pkt'],
  [5.5, 'ist'],
  [5.75, 'npt'],
  [7, 'ict wib'],
  [8, 'awst hkt myt pht sgt wita'],
  [9, 'jst kst wit'],
  [9.5, 'acst'],
  [10, 'aest'],
  [10.5, 'acdt'],
  [11, 'aedt'],
  [12, 'nzst'],
  [13, 'nzdt'],
];

const MINUTES_BY_NAME = new Map(
  ZONES_BY_HOURS.flatMap(([hours, names]) => names.split(' ').map((name) => [name, hours * 60] as const)),
);

const NUMERIC_OFFSET = /^(?:[a-z]{1,5} ?)?([+-])(\d{1,2}):?(\d{2})?(?: [a-z]+)?$/;

/** Minutes east of UTC for '', 'pst', '+05:30' or 'gmt+7'. Null for text that names no known zone. */
function zoneOffset(zone: string): number | null {
  if (zone === '') return 0;
  const [, sign, hours, minutes = '0'] = NUMERIC_OFFSET.exec(zone) ?? [];
  if (sign === undefined) return MINUTES_BY_NAME.get(zone) ?? null;
  if (Number(hours) > 14 || Number(minutes) > 59) return null;
  return (sign === '-' ? -1 : 1) * (Number(hours) * 60 + Number(minutes));
}

const ENDS_IN_CLOCK = /(?:^|[ t])\d{1,2}:\d{2}(?::\d{2}(?:\.\d+)?)?(?: ?[ap]m)?$/i;

/** Reads times as local to a zone, such as 'Australia/Sydney', unless they name their own. */
export function localTimeReader(timeZone: string): (text: string) => string | null {
  const format = new Intl.DateTimeFormat('en', { timeZone, timeZoneName: 'longOffset' });

  function offsetAt(moment: number): number {
    const name = format.formatToParts(moment).find(({ type }) => type === 'timeZoneName');
    return (zoneOffset(name?.value.toLowerCase() ?? '') ?? 0) * 60_000;
  }

  return (text) => {
    const asUtc = parseDate(text);
    if (!asUtc || !ENDS_IN_CLOCK.test(text)) return asUtc;
    const clock = Date.parse(asUtc);
    // Twice, since the first guess can fall on the wrong side of a change of the clocks.
    return fromEpoch(clock - offsetAt(clock - offsetAt(clock)));
  };
}
