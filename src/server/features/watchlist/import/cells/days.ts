import { Refusal } from '#server/platform/refusal.ts';
import type { DateOrder } from '#shared/api/imports.ts';

const MONTHS = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ');
const TIME_OF_DAY = /[T ]\d{1,2}:\d\d.*$/i;
const YEAR_FIRST = /^(\d{4})(?:[-/.](\d\d?)[-/.](\d\d?)|(\d\d)(\d\d))$/;
const YEAR_LAST = /^(\d\d?)[-/.] ?(\d\d?)[-/.] ?(\d{4}|\d\d)\b/;
const DAY_MONTH = /^(?:[a-z]+,? )?(\d\d?)(?:st|nd|rd|th|\.)?[- /]([a-z]{3})[a-z]*\.?,?[- /](\d{4}|\d\d)$/i;
const MONTH_DAY = /^(?:[a-z]+,? )?([a-z]{3})[a-z]*\.? (\d\d?)(?:st|nd|rd|th)?,? (\d{4})$/i;

export interface Calendar {
  dateOrder: DateOrder | undefined;
  workbookEpoch: 1900 | 1904 | undefined;
}

/** The order that some date proves, as 25/03/2026 does, unless another proves the opposite. */
export function dateOrderOf(dates: string[]): DateOrder | undefined {
  const proves = (part: number): boolean => dates.some((date) => Number(YEAR_LAST.exec(date)?.[part]) > 12);
  if (proves(1) === proves(2)) return undefined;
  return proves(1) ? 'day-first' : 'month-first';
}

/** As YYYY-MM-DD. A time of day is set aside. */
export function dayOf(written: string, label: string, calendar: Calendar): string {
  const [year = 0, month = 0, day = 0] = partsOf(
    written.replace(TIME_OF_DAY, '').replace(/,$/, ''),
    label,
    calendar,
  );
  const date = new Date(Date.UTC(year < 100 ? 2000 + year : year, month - 1, day));
  if (date.getUTCMonth() !== month - 1 || date.getUTCDate() !== day) {
    throw new Refusal('invalid', `${label} "${written}" is not a date, such as 2026-03-25.`);
  }
  return date.toISOString().slice(0, 10);
}

function partsOf(text: string, label: string, { dateOrder, workbookEpoch }: Calendar): number[] {
  if (/^\d{5}([.,]\d+)?$/.test(text)) {
    const days = Number.parseInt(text, 10);
    const date = new Date(
      workbookEpoch === 1904 ? Date.UTC(1904, 0, 1 + days) : Date.UTC(1899, 11, 30 + days),
    );
    return [date.getUTCFullYear(), date.getUTCMonth() + 1, date.getUTCDate()];
  }
  const yearFirst = YEAR_FIRST.exec(text);
  if (yearFirst) return yearFirst.slice(1).filter(Boolean).map(Number);
  const dayMonth = DAY_MONTH.exec(text);
  if (dayMonth) return [Number(dayMonth[3]), monthOf(dayMonth[2]), Number(dayMonth[1])];
  const monthDay = MONTH_DAY.exec(text);
  if (monthDay) return [Number(monthDay[3]), monthOf(monthDay[1]), Number(monthDay[2])];

  const [whole, ...numbers] = YEAR_LAST.exec(text) ?? [];
  if (whole !== text) return [];
  const [first = 0, second = 0, year = 0] = numbers.map(Number);
  const order = dateOrder ?? dateOrderOf([text]);
  if (!order && first !== second && first <= 12) {
    const message = `${label} "${text}" could have the day or the month first. Choose the order of dates, or write it as YYYY-MM-DD.`;
    throw new Refusal('invalid', message, { needsDateOrder: true });
  }
  return order === 'month-first' ? [year, first, second] : [year, second, first];
}

function monthOf(name = ''): number {
  return MONTHS.indexOf(name.toLowerCase()) + 1;
}
