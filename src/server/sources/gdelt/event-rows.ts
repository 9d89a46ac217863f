import { webLink } from '#shared/web-link.ts';
import { asText } from '../reading/json.ts';
import { readPosition } from '../reading/positions.ts';
import { isAboutSomethingElse, isTown, readTime, type Story } from './stories.ts';

export const EVENT_COLUMNS = 61;
const COLUMN = {
  day: 1,
  actor: 6,
  target: 16,
  isRoot: 25,
  code: 26,
  placeType: 51,
  place: 52,
  latitude: 56,
  longitude: 57,
  added: 59,
  url: 60,
};

const PROTEST = /\b(protest\w*|demonstrat(ors?|ions?)|riot\w*|unrest|strikers)\b/i;
const BOMBING = /\b(bomb(s|ers?|ings?)?|blasts?|explosions?|ied)\b/i;
const VIOLENCE =
  /\b(gunm[ae]n|militants?|militia|insurgents?|rebels?|terrorists?|gunfire|shootings?|shelling|air ?strikes?|(drone|missile) (attack|strike)s?|clashes|massacre|ambush\w*|hostages?)\b/i;

interface Coding extends Pick<Story, 'category' | 'level'> {
  /** CAMEO event codes. */
  codes: RegExp;
  label: string;
  /** GDELT codes 'fights cancer' as a fight, so the headline must have one of these words too. */
  evidence: RegExp;
}

const category = 'Social incident';
const CODINGS: readonly Coding[] = [
  { codes: /^145/, label: 'Riot', category, level: 'moderate', evidence: PROTEST },
  { codes: /^14[0134]/, label: 'Protest', category, level: 'minor', evidence: PROTEST },
  { codes: /^183/, label: 'Bombing', category: 'Explosion', level: 'severe', evidence: BOMBING },
  { codes: /^181/, label: 'Abduction', category, level: 'moderate', evidence: VIOLENCE },
  { codes: /^(186|19[03])/, label: 'Armed violence', category, level: 'moderate', evidence: VIOLENCE },
  { codes: /^19[45]/, label: 'Shelling or air strike', category, level: 'severe', evidence: VIOLENCE },
  { codes: /^20[23]/, label: 'Mass violence', category, level: 'severe', evidence: VIOLENCE },
];

/** Keeps an event only if it leads its article, happened that day, is at a town, and has a word that confirms its code. */
export function fromEventRow(row: string[]): Story | null {
  const cell = (name: keyof typeof COLUMN): string => asText(row[COLUMN[name]]);
  const coding = CODINGS.find(({ codes }) => codes.test(cell('code')));
  if (!coding || cell('isRoot') !== '1' || !isTown(cell('placeType'))) return null;

  const date = readTime(cell('added'));
  const position = readPosition(cell('latitude'), cell('longitude'));
  const link = webLink(cell('url'));
  if (!date || !position || !link || cell('day') !== cell('added').slice(0, 8)) return null;

  const words = headlineIn(link) ?? `${cell('actor')} ${cell('target')}`;
  if (!coding.evidence.test(words) || isAboutSomethingElse(words)) return null;
  const place = cell('place');
  const title = `${coding.label} reported in ${place}`;
  return { title, category: coding.category, level: coding.level, date, place, position, link };
}

/** These rows have no headline, but most articles' addresses spell it out. */
function headlineIn(link: string): string | null {
  const folders = new URL(link).pathname.split('/').map((folder) => folder.split(/[-_+]/));
  return (
    folders.findLast((words) => words.filter((word) => /^[a-z]+$/i.test(word)).length >= 4)?.join(' ') ?? null
  );
}
