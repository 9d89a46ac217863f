import type { Fields } from '#shared/fields.ts';
import { type Adviser, type Advisory, CURRENT_LEVELS, readAdvisories } from './reading/advisories.ts';
import { localTimeReader } from './reading/dates.ts';
import { findDestination } from './reading/destinations.ts';
import { asFields, asText, replyJson } from './reading/json.ts';
import { readLink } from './reading/links.ts';
import { htmlToText } from './reading/plain-text.ts';
import { givesReason } from './reading/reasons.ts';
import { type SourceKind, wrongFormat } from './source-kind.ts';

const EXPECTED = "Smartraveller's export of destinations";
const SITE = 'https://www.smartraveller.gov.au/';
const sydneyTime = localTimeReader('Australia/Sydney');

const ADVISER: Adviser = {
  government: 'australia',
  wordings: [
    'Exercise normal safety precautions',
    'Exercise a high degree of caution',
    'Reconsider your need to travel',
    'Do not travel',
  ],
};

export const australia: SourceKind = {
  label: 'Australian travel advice (Smartraveller)',
  ...CURRENT_LEVELS,
  credit: { text: 'Smartraveller, © Commonwealth of Australia, CC BY 4.0', url: SITE },
  parse(reply) {
    const records = replyJson(reply);
    if (!Array.isArray(records)) throw wrongFormat(EXPECTED);
    return readAdvisories(ADVISER, records.map(asFields).map(advisoryOf), EXPECTED);
  },
};

function advisoryOf(record: Fields): Advisory {
  const name = cleanText(record.title);
  const level = strictestLevelIn(cleanText(record.field_overall_advice_level));
  const notes = [record.field_last_update, record.field_advice_levels].map(cleanText);
  const update = paragraphsIn(cleanText(record.field_last_update));
  const statements = statementsIn(cleanText(record.field_advice_levels));
  return {
    name,
    destination: findDestination(name),
    level,
    regional: strictestLevelIn(cleanText(record.field_advice_levels)) > level,
    date: sydneyTime(cleanText(record.changed)),
    link: readLink(asText(record.field_url), SITE),
    note: notes.join('. '),
    text: [...update, ...statements].join('\n'),
    reasons: statements.some(givesReason) ? statements : [...statements, ...update.slice(0, 1)],
  };
}

/** The export has lost the breaks between paragraphs: "... in Afghanistan.If you go ...". */
function paragraphsIn(text: string): string[] {
  return text.split(/(?<=[\p{Ll})'’][.!?])(?=\p{Lu})/u);
}

const LEVEL_WORDS =
  '(?:Do not travel|Reconsider your need to travel|Exercise (?:a high degree|(?:a )?normal))';
const NEXT_AREA = new RegExp(`, (?=${LEVEL_WORDS})`);
const HEADING = new RegExp(`^${LEVEL_WORDS}(?:(?! due to )[^.:]){0,300}?\\.? (?=${LEVEL_WORDS})`);

/** The export joins each area's advice to the last with a comma, and runs its heading into it. */
function statementsIn(levels: string): string[] {
  return levels.split(NEXT_AREA).map((area) => area.replace(HEADING, ''));
}

function strictestLevelIn(text: string): number {
  return ADVISER.wordings.findLastIndex((wording) => text.toLowerCase().includes(wording.toLowerCase())) + 1;
}

/** The export escapes some texts twice, and leaves '&**' where a quotation mark was. */
function cleanText(value: unknown): string {
  return htmlToText(htmlToText(asText(value))).replaceAll('&**', "'");
}
