import { Refusal } from '#server/platform/refusal.ts';

export type DecimalMark = '.' | ',';

const KM_PER_MILE = 1.609344;
const NUMBER = String.raw`\d+(?:[.,]\d+)?`;
/** Minutes and seconds may be marked with primes, or with straight or curly quotes. */
const ANGLE = new RegExp(
  String.raw`^([+-]?)(${NUMBER}(?:e[+-]?\d+)?|[.,]\d+)(?:(?:[°º:] ?| )(?:(${NUMBER}) ?['\u2032\u2019:]? ?(?:(?<!\d)(${NUMBER}) ?(?:["\u2033\u201d]|'')?)?)?)?$`,
  'i',
);
/** 1,500 is fifteen hundred in London and one and a half in Berlin. */
const GROUPED = /^[1-9]\d{0,2}([.,])\d{3}$/;

const AXES = {
  Latitude: { letters: /^[NS]|[NS]$/i, limit: 90 },
  Longitude: { letters: /^[EW]|[EW]$/i, limit: 180 },
};

/** Reads -92.26, -92,26, 92.26 W and 92°15'36"W alike. */
export function degreesOf(written: string, axis: keyof typeof AXES): number {
  const { letters, limit } = AXES[axis];
  const hemisphere = letters.exec(written)?.[0] ?? '';
  const bare = written
    .replace(letters, '')
    .replace(/^'/, '')
    .replace(/[！-～]/g, (wide) => wide.normalize('NFKC'))
    .replace(/[−–]/, '-')
    .replace(/\s+/g, ' ')
    .trim()
    // Accounting formats write a negative number as (92.26) or 92.26-.
    .replace(/^\(([\d.,]+)\)$|^([\d.,]+)-$/, '-$1$2');
  const [, sign, ...parts] = ANGLE.exec(bare) ?? [];
  const [degrees = Number.NaN, minutes = 0, seconds = 0] = parts.filter(Boolean).map(decimal);
  const size = degrees + minutes / 60 + seconds / 3600;
  const contradicts = sign === '-' && /[NE]/i.test(hemisphere);
  if (!(size <= limit) || minutes >= 60 || seconds >= 60 || contradicts) {
    throw new Refusal(
      'invalid',
      `${axis} "${written}" is not a number of degrees from -${limit} to ${limit}.`,
    );
  }
  return size > 0 && (sign === '-' || /[SW]/i.test(hemisphere)) ? -size : size;
}

/** The unit is the cell's own, or else the one in its heading, or else kilometres. */
export function kilometresOf(written: string, heading: string, mark: DecimalMark | undefined): number {
  const [, digits = '', unit = ''] =
    /^\+?([\d.,'’ ]*\d(?:e[+-]?\d+)?) *(kms?|kilomet(?:er|re)s?|mi|miles?|m)?$/i.exec(written) ?? [];
  const grouping = GROUPED.exec(digits)?.[1];
  if (grouping && !mark) {
    throw new Refusal(
      'invalid',
      `Radius "${written}" could have decimals or thousands. Write it without the separator.`,
    );
  }
  const hasThousands = grouping ? grouping !== mark : /[.,].*[.,]/.test(digits);
  const amount = decimal((hasThousands ? digits.replace(/[.,]/, '') : digits).replace(/['’ ]/g, ''));
  if (!(amount > 0))
    throw new Refusal('invalid', `Radius "${written}" is not a distance, such as 100 or 60 miles.`);

  const words = (unit || heading).toLowerCase().split(/[^a-z]+/);
  if (words.some((word) => /^mi(les?)?$/.test(word))) return Number((amount * KM_PER_MILE).toFixed(3));
  return words.some((word) => /^m(et(er|re)s)?$/.test(word)) ? amount / 1000 : amount;
}

/** The mark that a file's coordinates use, if they agree. */
export function decimalMarkOf(coordinates: string[]): DecimalMark | undefined {
  const marks = (['.', ','] as const).filter((mark) => coordinates.some((text) => text.includes(mark)));
  return marks.length === 1 ? marks[0] : undefined;
}

function decimal(text: string): number {
  return Number(text.replace(',', '.'));
}
