import type { Phone } from '#shared/api/incidents.ts';
import { firstOfEach } from '#shared/lists.ts';
import { cut, fold } from '#shared/text.ts';
import type { Extra } from '#shared/watches/fields.ts';

/* Headcounts and phone numbers, read from what people wrote about a site or a trip, and from its other columns. */

const MOST_PHONES = 6;
const LONGEST_TEXT = 2000;

const PEOPLE =
  'people|persons|staff|employees|workers|colleagues|engineers|contractors|ftes?|pax|mitarbeiter|personnes|empleados';

/** Digits with the signs that go between them, and perhaps an extension. A full stop and a space end a sentence. */
const NUMBER =
  /(?<![\p{L}\d@_=#+-])(\(?\+ ?\(?\d|\(?\d)(?:\d|[./]\d| ?- ?\d| ?\(\d|\)[ -]?\d| \d){2,24}(?![\d@])( ?(?:x|ext\.?) ?\d{1,6})?/giu;
const DATE_OR_TIME =
  /(?<![\d+][-./]?)((19|20)\d\d[-./]\d\d?[-./]\d\d?|\d\d?[-./]\d\d?[-./](19|20)\d\d|\d\d?:\d\d|24[/x]7)(?![./]?\d)/g;
/** Opening hours, years, a decimal, or thousands. */
const OTHER_FIGURE =
  /^(\d\d\.?[03]0 ?- ?\d\d\.?[03]0|(19|20)\d\d ?[-/] ?(19|20)\d\d|\d+\.\d+|[1-9]\d{0,2}(\.\d{3}){2})$/;
/** Where a whole number ends, if only a space, a dash or a stroke parts it from another, or from a figure with a unit. */
const END_OF_NUMBER = new RegExp(
  String.raw`(?<=(?:\d[ ().-]{0,2}){9}\d)(?: - | |/)(?=(?:\d[ ().-]{0,2}){9}\d)|(?<=(?:\d[ ().-]{0,2}){10}\d)(?: - | )(?=[1-9]\d{0,2} ?(?:${PEOPLE}|h|hrs|hours|[ap]m)\b)`,
  'gi',
);
const PHONE_HEADING =
  /phone|\btel|mobil|\bcell|handy|hotline|whatsapp|contact|kontakt|on.?call|emergency|movil/;
const NOT_A_PHONE = /\b(fax|passport|booking|policy|ref|reference|id|account|zip|postcode)\b[^,;]{0,12}$/i;

export function phonesOf(contact: string, extra: Extra): Phone[] {
  const inColumns = Object.entries(extra).flatMap(([heading, value]) => {
    if (NOT_A_PHONE.test(heading)) return [];
    // In any other column, digits are more often a cost centre or a postcode.
    const isForPhones = PHONE_HEADING.test(fold(heading));
    return phonesIn(value)
      .filter(({ dial }) => isForPhones || dial.startsWith('+'))
      .map((phone) => ({ ...phone, label: phone.label || heading }));
  });
  return firstOfEach([...phonesIn(contact), ...inColumns], ({ dial }) => dial).slice(0, MOST_PHONES);
}

function phonesIn(written: string): Phone[] {
  const text = written
    .slice(0, LONGEST_TEXT)
    .replace(/\p{Cf}/gu, '')
    .replace(/\p{Zs}+/gu, ' ')
    .replace(/\p{Pd}/gu, '-')
    .replace(DATE_OR_TIME, ';')
    .replace(END_OF_NUMBER, ';');
  const phones: Phone[] = [];
  let end = 0;
  for (const { 0: found, 2: extension = '', index } of text.matchAll(NUMBER)) {
    // A bracket that is not closed within the number is the sentence's.
    const number = found.includes(')') ? found : found.replace(/^\(| ?\(.*$/g, '');
    const figure = number.slice(0, number.length - extension.length);
    const dial = figure.replace(/(?<=\+[\d ]+)\(0\)/, '').replace(/[^\d+]/g, '');
    const digits = dial.replace('+', '').length;
    const isFigure = !dial.startsWith('+') && OTHER_FIGURE.test(figure);
    if (digits < 7 || digits > 15 || isFigure) continue;
    const before = text.slice(end, index);
    end = index + found.length;
    if (!NOT_A_PHONE.test(before)) phones.push({ label: labelIn(before), number, dial });
  }
  return phones;
}

/** The last words before a number, within its sentence: "Duty manager" in "380 staff. Duty manager: ". */
function labelIn(before: string): string {
  const clause =
    before
      .replace(/[\s:,(-]+$/, '')
      .split(/[;\n]|(?<!\b(?:Mr|Mrs|Ms|Dr|\p{Lu}))\. |[,/] /u)
      .at(-1) ?? '';
  const words = clause
    .replace(/^\P{L}+|^ ?(or|and)\b|\b(or|and|on|at|tel|phone|call)\.?$/giu, '')
    .replace(/^[\s:,(]+|[\s:,(.]+$/g, '');
  return /^\d/.test(clause.trim()) || words.includes('@') ? '' : cut(words, 40);
}

const COUNT = String.raw`(\d{1,3}(?:[,. ]\d{3})?|\d{4,6})`;
const COUNTED = new RegExp(String.raw`(?<![\d+][-., ]?)${COUNT}\+? (?:[a-z-]+ )?(?:${PEOPLE})\b`, 'gi');
const NAMED = new RegExp(String.raw`\b(?:head ?count|${PEOPLE})(?::| of)? ${COUNT}(?![-., ]?\d)`, 'i');
const ALONE = new RegExp(String.raw`^(?:~|about |approx\.? |ca?\. )?${COUNT}\+?(?:$|[,;.] | \()`, 'i');
const COUNT_HEADING = new RegExp(
  String.raw`^(?:(?:number|no\.?|#) of |total )?(?:head ?count|occupancy|${PEOPLE})(?: count| on site| total)?$`,
);

export function headcountOf(contact: string, extra: Extra): number | null {
  const numberOf = (text: string | undefined): number => Number(text?.replace(/\D/g, ''));
  const column = Object.entries(extra).find(
    ([heading, value]) => COUNT_HEADING.test(fold(heading).trim()) && ALONE.test(value.trim()),
  );
  if (column) return numberOf(ALONE.exec(column[1].trim())?.[1]);
  const text = contact.slice(0, LONGEST_TEXT).trim();
  // "380 people, of whom 40 contractors" must not be added up, so the largest figure is taken.
  const counts = [...text.matchAll(COUNTED), NAMED.exec(text), ALONE.exec(text)].flatMap((found) =>
    found ? numberOf(found[1]) : [],
  );
  return counts.length > 0 ? Math.max(...counts) : null;
}
