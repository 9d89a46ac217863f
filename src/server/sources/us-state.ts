import type { Fields } from '#shared/fields.ts';
import { webLink } from '#shared/web-link.ts';
import { type Adviser, type Advisory, CURRENT_LEVELS, readAdvisories } from './reading/advisories.ts';
import { replyText } from './reading/character-sets.ts';
import { findDestination } from './reading/destinations.ts';
import { type FeedEntry, readXmlFeed, type XmlFeedEntry } from './reading/feed.ts';
import { asDate, asFields, asText, isJson, readJson } from './reading/json.ts';
import { htmlToLines, htmlToText, maybeHtmlToText } from './reading/plain-text.ts';
import { givesReason } from './reading/reasons.ts';
import { childrenNamed, textOf } from './reading/xml.ts';
import { type SourceKind, wrongFormat } from './source-kind.ts';

const EXPECTED = "the US State Department's travel advisories";
const LEVEL = /\blevel ([1-4])\b/i;
const AFTER_NAME = /(?: travel advisory\b| ?[-–—:] ?(?:level \d|see )| [-–—] ).*/i;
const STRICTER_AREAS = /areas? ha(?:ve|s) (?:an )?increased risk|(?:do not|reconsider) travel to ?:/i;
const ADVISES = /(?<=^|[.!] )(?:do not travel|reconsider travel|exercise (?:increased|normal) ).*/i;
const READ_ALL = / Read the (?:entire|full) Travel Advisory\.?/i;
const NAMES_NO_PLACE = /^(?:do not travel|reconsider travel|exercise increased caution) due to/i;
const AFTER_LISTS = /^(?:country|advisory) summary\b/i;
const AREA_SECTION = /^[^.]{1,200}[-–—] ?(?:level [1-4]|do not travel|reconsider travel)[^.]{0,40}$/i;

const ADVISER: Adviser = {
  government: 'us',
  wordings: [
    'Level 1: Exercise Normal Precautions',
    'Level 2: Exercise Increased Caution',
    'Level 3: Reconsider Travel',
    'Level 4: Do Not Travel',
  ],
};

export const usState: SourceKind = {
  label: 'US State Department travel advisories',
  ...CURRENT_LEVELS,
  credit: { text: 'US Department of State', url: 'https://travel.state.gov/' },
  parse(reply) {
    const text = replyText(reply);
    if (!isJson(text)) {
      return readAdvisories(ADVISER, readXmlFeed(text, reply.url).entries.map(fromEntry), EXPECTED);
    }
    const records = readJson(text);
    if (!Array.isArray(records)) throw wrongFormat(EXPECTED);
    return readAdvisories(ADVISER, records.map(asFields).map(fromRecord), EXPECTED);
  },
};

function fromEntry(entry: XmlFeedEntry): Advisory {
  return advisoryOf(entry, childrenNamed(entry.element, 'category').map(textOf).join(' '));
}

function fromRecord(record: Fields): Advisory {
  return advisoryOf({
    title: maybeHtmlToText(asText(record.Title)),
    summary: htmlToText(asText(record.Summary)),
    texts: () => [htmlToLines(asText(record.Summary)), ''],
    link: webLink(record.Link),
    date: asDate(record.Updated) ?? asDate(record.Published),
  });
}

function advisoryOf(
  { title, summary, texts, link, date }: Pick<FeedEntry, 'title' | 'summary' | 'texts' | 'link' | 'date'>,
  categories = '',
): Advisory {
  const name = nameOf(title, link ?? '');
  const level = Number(LEVEL.exec(`${title} ${categories}`)?.[1]);
  const regional = level < 4 && STRICTER_AREAS.test(summary);
  const text = texts().find(Boolean);
  const reasons = statementsIn(text ?? '');
  return {
    name,
    destination: findDestination(name),
    level,
    regional,
    date,
    link,
    note: summary,
    text,
    reasons,
  };
}

/** The paragraphs that advise, each list of areas joined to its heading. Later sections only go into those areas. */
function statementsIn(text: string): string[] {
  const statements: string[] = [];
  let isInList = false;
  for (const line of text.split('\n')) {
    if (statements.length > 0 && AREA_SECTION.test(line)) break;
    const found = ADVISES.exec(line);
    if (isInList && found?.index !== 0 && !AFTER_LISTS.test(line) && givesReason(line)) {
      statements.push(`${statements.pop()} ${line.replace(/(?<![.;])$/, '.')}`);
      continue;
    }
    const advice = found?.[0].replace(READ_ALL, '') ?? '';
    isInList = advice.endsWith(':');
    if (
      advice &&
      (statements.length === 0 || isInList || (givesReason(advice) && !NAMES_NO_PLACE.test(advice)))
    )
      statements.push(advice);
  }
  return statements.filter((statement) => !statement.endsWith(':'));
}

/** Three advisories share the title 'Mainland China, Hong Kong & Macau', and differ only in their links. */
function nameOf(title: string, link: string): string {
  if (!/^mainland china\b/i.test(title)) return title.replace(AFTER_NAME, '');
  if (/hong-kong|\.hkg\./.test(link)) return 'Hong Kong';
  return /macau|\.mac\./.test(link) ? 'Macau' : 'China';
}
