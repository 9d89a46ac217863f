import type { Advice } from '#shared/api/advice.ts';
import { travelAdvicePage } from '#shared/countries/countries.ts';
import type { Fields } from '#shared/fields.ts';
import { cut } from '#shared/text.ts';
import { bodyOf } from './reading/bodies.ts';
import { replyText } from './reading/character-sets.ts';
import { findDestination } from './reading/destinations.ts';
import { type FeedEntry, readXmlFeed } from './reading/feed.ts';
import { asDate, asFields, asText, isJson, readJson } from './reading/json.ts';
import { htmlToLines, maybeHtmlToText } from './reading/plain-text.ts';
import { reasonsFrom } from './reading/reasons.ts';
import { warningsIn } from './reading/warnings.ts';
import { type FollowUp, type ParsedItem, recognised, type SourceKind } from './source-kind.ts';

const NOTE_LENGTH = 300;
const INDEX_PATH = '/api/content/foreign-travel-advice';

/** Strictest first. GOV.UK has no levels, so a warning for parts of a country counts as increased caution. */
const ALERTS: readonly [status: string, level: number, wording: string][] = [
  ['avoid_all_travel_to_whole_country', 4, 'Avoid all travel'],
  ['avoid_all_but_essential_travel_to_whole_country', 3, 'Avoid all but essential travel'],
  ['avoid_all_travel_to_parts', 2, 'Avoid all travel to parts'],
  ['avoid_all_but_essential_travel_to_parts', 2, 'Avoid all but essential travel to parts'],
];

type AlertStatus = Pick<Advice, 'level' | 'wording' | 'regional'>;

interface Change {
  slug: string;
  country: string;
  note: string;
  date: string | null;
  withdrawn: boolean;
  /** The index lacks it: only a country's own page has it. */
  status?: AlertStatus;
  reasons?: string[];
}

export const govuk: SourceKind = {
  label: 'GOV.UK travel advice',
  collection: 'travel_advice',
  credit: {
    text: 'GOV.UK. Contains public sector information licensed under the Open Government Licence v3.0.',
    url: 'https://www.gov.uk/foreign-travel-advice',
  },
  intervalMinutes: 60,
  quietDays: 7,
  // GOV.UK allows 10 requests a second.
  pauseMs: 100,
  parse(reply) {
    const text = replyText(reply);
    const changes = isJson(text)
      ? countryPages(asFields(readJson(text))).map(fromPage)
      : readXmlFeed(text, reply.url).entries.map(fromEntry);
    return recognised(changes.map(changeItem), 'GOV.UK travel advice');
  },
  followUps: countryPageRequests,
};

/** A page is read once for each change, for the alert status that the index leaves out. */
function countryPageRequests(source: { url: string }, listed: ParsedItem[]): FollowUp[] {
  return listed.flatMap(({ key, advice, problem }) => {
    const slug = /^govuk:([a-z0-9-]+):/.exec(key)?.[1];
    return slug && !advice && !problem ? [{ id: key, url: pageAddress(source.url, slug) }] : [];
  });
}

/** Always on the source's own host, which may be a mirror. */
function pageAddress(sourceAddress: string, slug: string): string {
  const url = new URL(sourceAddress);
  const path = url.pathname.replace(/\/foreign-travel-advice\.atom$/, INDEX_PATH).replace(/(\/|\.json)$/, '');
  url.pathname = `${path.endsWith('/foreign-travel-advice') ? path : INDEX_PATH}/${slug}`;
  return url.href;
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
    status: readAlertStatus(details.alert_status),
    reasons: reasonsIn(details),
  };
}

const OPENING_PARTS = ['summary', 'warnings-and-insurance'];
const WARNS = /\badvises? against\b/i;
const ON_EVERY_PAGE =
  /insurance|no travel can be guaranteed|provides advice about|before you travel|email notif|sign up/i;
const NAMES_DANGER = /\b(threat|risk|volatile|dangerous|unrest|protests?|conflict|due to)\b/i;
const OTHER_PARAGRAPHS = 3;

/** From the part that opens the page: its warnings against travel, and the first paragraphs that name a danger. */
function reasonsIn({ parts, summary }: Fields): string[] {
  const opening = (Array.isArray(parts) ? parts : [])
    .map(asFields)
    .find(({ slug }) => OPENING_PARTS.includes(asText(slug)));
  // Each list is joined to the paragraph that leads into it.
  const html = asText(opening?.body ?? summary)
    .replace(/<\/li>\s*<li>/g, '; ')
    .replace(/<\/p>\s*<ul>\s*<li>/g, ' ')
    .replace(/<\/li>\s*<\/ul>/g, '.</p>');
  const paragraphs = htmlToLines(html)
    .split('\n')
    // Headings have no full stop.
    .filter((line) => /[.:]/.test(line) && !ON_EVERY_PAGE.test(line))
    .map((line) => line.replace(/ ?\.?([;.])(?= |$)/g, '$1'));
  const others = paragraphs.filter((line) => !WARNS.test(line) && NAMES_DANGER.test(line));
  return reasonsFrom([
    ...paragraphs.filter((line) => WARNS.test(line)),
    ...others.slice(0, OTHER_PARAGRAPHS),
  ]);
}

function readAlertStatus(statuses: unknown): AlertStatus | undefined {
  if (!Array.isArray(statuses)) return undefined;
  if (statuses.length === 0) return { level: 1, wording: 'No warning against travel', regional: false };

  const alerts = ALERTS.filter(([status]) => statuses.includes(status));
  const [strictest] = alerts;
  // A status that we don't know must not pass for an all-clear.
  if (!strictest) return undefined;
  const [, level] = strictest;
  return {
    level,
    wording: alerts.map(([, , wording]) => wording).join('; '),
    regional: level < 4 && alerts.some(([status]) => status.endsWith('_parts')),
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

function changeItem({ slug, country, note, date, withdrawn, status, reasons }: Change): ParsedItem {
  const destination = findDestination(country) ?? findDestination(slug);
  const change = note.replace(/^latest updates?: ?/i, '');
  const summary = cut(change, NOTE_LENGTH) || 'travel advice updated';
  const body = bodyOf(summary, change);
  // A title that has the whole note needs no list of its warnings.
  const warnings = note.length > NOTE_LENGTH ? warningsIn(note) : [];
  const fields = {
    title: `${country || slug}: ${summary}`,
    date,
    link: slug ? travelAdvicePage(slug) : null,
    country: destination?.country ?? null,
    ...(warnings.length > 0 && { warnings }),
  };
  if (!slug) return { key: '', fields, problem: 'The entry names no country.' };

  // To the second, because only some of the formats give milliseconds.
  const key = `govuk:${slug}:${date?.slice(0, 19) ?? 'undated'}`;
  if (withdrawn) return { key, fields, problem: 'The advice has been withdrawn.' };
  if (!status || !destination || destination.area) return { key, fields, body };
  const advice: Advice = {
    government: 'uk',
    country: destination.country,
    ...status,
    updatedAt: date,
    link: fields.link,
  };
  return { key, fields, body, advice, reasons };
}
