import { travelAdvicePage } from '#shared/countries/travel-advice-page.ts';
import type { Fields } from '#shared/fields.ts';
import { cut } from '#shared/text.ts';
import type { FeedEntry } from './reading/feed.ts';
import { asDate, asFields, asText, isJson, readJson } from './reading/json.ts';
import { maybeHtmlToText } from './reading/plain-text.ts';
import { recognised } from './reading/recognised.ts';
import { replyText } from './reading/reply-text.ts';
import { readXmlFeed } from './reading/xml-feed.ts';
import type { Parsed, ParsedItem, Reply, SourceKind } from './source-kind.ts';

const NOTE_LENGTH = 300;

interface Change {
  slug: string;
  country: string;
  note: string;
  date: string | null;
  withdrawn: boolean;
}

export const govuk: SourceKind = {
  label: 'GOV.UK travel advice',
  collection: 'travel_advice',
  credit: {
    text: 'GOV.UK. Contains public sector information licensed under the Open Government Licence v3.0.',
    url: 'https://www.gov.uk/foreign-travel-advice',
  },
  intervalMinutes: 60,
  parse,
};

function parse(reply: Reply): Parsed {
  const text = replyText(reply);
  const changes = isJson(text)
    ? countryPages(asFields(readJson(text))).map(fromPage)
    : readXmlFeed(text, reply.url).entries.map(fromEntry);
  return recognised(changes.map(changeItem), 'GOV.UK travel advice');
}

/** The index lists every country's page. Anything else is taken to be one such page. */
function countryPages(content: Fields): Fields[] {
  const { children } = asFields(content.links);
  if (asFields(content.details).country) return [content];
  return Array.isArray(children) ? children.map(asFields) : [content];
}

function fromPage(page: Fields): Change {
  const details = asFields(page.details);
  const country = asFields(details.country);
  return {
    slug: asText(country.slug) || slugIn(asText(page.base_path)),
    country: asText(country.name) || countryIn(asText(page.title)),
    note: maybeHtmlToText(asText(details.change_description)),
    date: asDate(page.public_updated_at) ?? asDate(details.updated_at),
    withdrawn: page.withdrawn === true || Object.keys(asFields(page.withdrawn_notice)).length > 0,
  };
}

function fromEntry({ id, link, title, summary, date }: FeedEntry): Change {
  return { slug: slugIn(link ?? id), country: countryIn(title), note: summary, date, withdrawn: false };
}

function slugIn(address: string): string {
  return /\/foreign-travel-advice\/([a-z-]+)/.exec(address)?.[1] ?? '';
}

function countryIn(title: string): string {
  return title.replace(/ travel advice$/i, '');
}

function changeItem({ slug, country, note, date, withdrawn }: Change): ParsedItem {
  const summary = cut(note.replace(/^latest updates?: ?/i, ''), NOTE_LENGTH) || 'travel advice updated';
  const fields = {
    title: `${country || slug}: ${summary}`,
    date,
    link: slug ? travelAdvicePage(slug) : null,
  };
  if (!slug) return { key: '', fields, problem: 'The entry names no country.' };

  // To the second, because only some of the formats give milliseconds.
  const key = `govuk:${slug}:${date?.slice(0, 19) ?? 'undated'}`;
  return withdrawn ? { key, fields, problem: 'The advice has been withdrawn.' } : { key, fields };
}
