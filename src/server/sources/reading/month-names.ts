import { fold } from '#shared/text.ts';

const LANGUAGES =
  `af ar ar-DZ ar-MA ar-SY az be bg bs ca cs cy da de de-AT el en es es-PE et eu fa fi fil fr fr-CA ga gl he
  hi hr hu hy id is it ka kk lt lv mk ms mt nb nl pl pt ro ru sk sl sq sr sr-Latn sv sw tr uk ur uz`.split(
    /\s+/,
  );

/** Month names that operating systems and people write, but `Intl` does not know. */
const VARIANTS: Readonly<Record<string, Record<string, number>>> = {
  cs: { cen: 6, cec: 7 },
  de: { jaenner: 1, feber: 2, mrz: 3, maerz: 3 },
  es: { mzo: 3 },
};

/** Two numbers, with a few words around them for the month, the day of the week, "year" and "at". */
const NAMED_DAY =
  /^(?<before>(?:[^\d ]+ ){0,3})(?<first>\d+) (?<between>(?:[^\d ]+ ){0,3})(?<second>\d+) (?<after>(?:[^\d ]+ ){0,3})$/;
const SHORTEST_ABBREVIATION = 3;
/** A Sunday, so that the days after it are in the order of `getUTCDay`. */
const SUNDAY = 2;

export type Day = [year: number, month: number, day: number];

interface Names {
  language: string;
  months: [name: string, month: number][];
  /** From Sunday, each in its long and short form and in English, which feeds mix with other languages. */
  weekdays: string[][];
}

/** One language's way to understand a month's name. */
interface Reading extends Pick<Names, 'language' | 'weekdays'> {
  month: number;
}

/** Made at first use, since that takes a moment and most feeds never need it. */
let allNames: Names[] | undefined;

/**
 * A day whose month is named in any of the languages. Where they disagree, as "listopad" is November in Polish and
 * October in Croatian, the text's language decides, else its day of the week. Null if neither does.
 */
export function readNamedDay(text: string, language = ''): Day | null {
  const {
    before = '',
    first = '',
    between = '',
    second = '',
    after = '',
  } = NAMED_DAY.exec(`${wordsOf(text).join(' ')} `)?.groups ?? {};
  const [year, day] = first.length === 4 ? [first, second] : [second, first];
  if (year.length !== 4 || day.length > 2) return null;

  // Some names have two words, and some come with another word: "15 d'octubre del 2025".
  const outside = first === year ? wordsOf(after).slice(0, 1) : wordsOf(before).slice(-1);
  const places = [between.trim(), ...wordsOf(between), ...(first === year || !between ? outside : [])];
  const written = places.find((place) => place && readingsOf(place).length > 0);
  if (!written) return null;

  const readings = readingsOf(written);
  const [ownLanguage] = wordsOf(language);
  const otherWords = wordsOf(`${before} ${after}`).filter((word) => word !== written);
  const fitsWeekday = ({ month, weekdays }: Reading): boolean => {
    const names = weekdays[new Date(Date.UTC(Number(year), month - 1, Number(day))).getUTCDay()] ?? [];
    return otherWords.some((word) => word.length > 1 && names.some((name) => name.startsWith(word)));
  };
  const month =
    agreedMonth(readings) ??
    agreedMonth(readings.filter((reading) => reading.language === ownLanguage)) ??
    agreedMonth(readings.filter(fitsWeekday));
  return month ? [Number(year), month, Number(day)] : null;
}

function agreedMonth([first, ...others]: Reading[]): number | undefined {
  return others.every(({ month }) => month === first?.month) ? first?.month : undefined;
}

/** A word is tried as an abbreviation only if no language has it as a month's full name. */
function readingsOf(written: string): Reading[] {
  const where = (fits: (name: string) => boolean): Reading[] => {
    allNames ??= LANGUAGES.map(namesIn);
    return allNames.flatMap(({ months, ...names }) =>
      months.filter(([name]) => fits(name)).map(([, month]) => ({ ...names, month })),
    );
  };
  const whole = where((name) => name === written);
  if (whole.length > 0 || written.length < SHORTEST_ABBREVIATION) return whole;
  return where((name) => name.startsWith(written));
}

function wordsOf(text: string): string[] {
  return fold(text).match(/\d+|[\p{L}\p{M}]+/gu) ?? [];
}

function namesIn(locale: string): Names {
  const [language = locale] = locale.split('-');
  const format = (options: Intl.DateTimeFormatOptions, tag = locale): Intl.DateTimeFormat =>
    new Intl.DateTimeFormat(tag, { ...options, calendar: 'gregory', timeZone: 'UTC' });
  const widths = ['long', 'short'] as const;

  // Beside a day, many languages put the month in the genitive: "październik", but "15 października".
  const monthFormats = widths.flatMap((month) => [format({ month }), format({ month, day: 'numeric' })]);
  const months = monthFormats.flatMap((monthFormat) =>
    Array.from({ length: 12 }, (_, index): [string, number] => {
      const withoutDay = monthFormat.format(Date.UTC(2000, index)).replace(/\p{Nd}/gu, '');
      return [wordsOf(withoutDay).join(' '), index + 1];
    }),
  );
  const weekdayFormats = [...widths.map((weekday) => format({ weekday })), format({ weekday: 'long' }, 'en')];
  const weekdays = Array.from({ length: 7 }, (_, index) =>
    weekdayFormats.map((weekday) => wordsOf(weekday.format(Date.UTC(2000, 0, SUNDAY + index))).join(' ')),
  );
  return { language, months: [...months, ...Object.entries(VARIANTS[locale] ?? {})], weekdays };
}
