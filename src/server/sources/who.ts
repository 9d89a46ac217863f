import { countriesListedIn } from '#shared/countries/countries-in.ts';
import type { Fields } from '#shared/fields.ts';
import { eventItem } from './reading/events.ts';
import { asDate, asFields, asText, replyJson } from './reading/json.ts';
import { maybeHtmlToText } from './reading/plain-text.ts';
import { type ParsedItem, recognised, type SourceKind, wrongFormat } from './source-kind.ts';

const SITE = 'https://www.who.int/emergencies/disease-outbreak-news';
const PUBLISHER = 'WHO';
const EXPECTED = "WHO's Disease Outbreak News";
const NAMED_AFTER_A_COUNTRY = /Crimean.Congo|(Sudan|Zaire) (ebola)?virus|Ebola.(Sudan|Zaire)\b/gi;

export const who: SourceKind = {
  label: 'WHO Disease Outbreak News',
  collection: 'scraped_events',
  credit: { text: 'World Health Organization', url: SITE },
  itemSource: PUBLISHER,
  intervalMinutes: 180,
  quietDays: 60,
  parse(reply) {
    const { value } = asFields(replyJson(reply));
    if (!Array.isArray(value)) throw wrongFormat(EXPECTED);
    return recognised(value.map(asFields).flatMap(fromNotice), EXPECTED);
  },
};

/** One event for each country in the title. WHO's own text is not stored, as its terms are non-commercial. */
function fromNotice(notice: Fields): ParsedItem[] {
  const override = notice.UseOverrideTitle === true ? asText(notice.OverrideTitle) : '';
  const titles = [override, asText(notice.Title)].filter(Boolean).map(maybeHtmlToText);
  const named = titles.map((title) => countriesListedIn(title.replace(NAMED_AFTER_A_COUNTRY, '')));
  const countries = named.find((list) => list.length > 0);
  const page =
    asText(notice.UrlName) || asText(notice.ItemDefaultUrl).split('/').at(-1) || asText(notice.DonId);
  const id = asText(notice.Id) || page;

  const report = {
    key: id && `who:${id}`,
    title: titles[0] ?? '',
    category: 'Biological origin',
    severity: '',
    level: null,
    date: asDate(notice.PublicationDateAndTime) ?? asDate(notice.PublicationDate),
    location: '',
    description: 'The marker stands for the whole country, not the place of the outbreak.',
    position: null,
    source: PUBLISHER,
    link: page ? `${SITE}/item/${encodeURIComponent(page)}` : null,
  } as const;
  if (!countries) return [{ ...eventItem(report), problem: 'The notice names no country.' }];
  return countries.map((country) =>
    eventItem({
      ...report,
      key: id && `${report.key}:${country.code}`,
      location: country.name,
      countries: [country.code],
      position: country,
    }),
  );
}
