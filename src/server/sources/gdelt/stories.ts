import type { Position } from '#shared/distance.ts';
import type { EventCategory, SeverityLevel } from '#shared/feeds/events.ts';
import { parseDate } from '../reading/dates.ts';
import { eventItem } from '../reading/events.ts';
import type { ParsedItem } from '../source-kind.ts';

export const PUBLISHER = 'GDELT';

/** An article that passed the tests for reporting an incident at a known town. */
export interface Story {
  title: string;
  category: EventCategory;
  level: SeverityLevel;
  date: string;
  place: string;
  position: Position;
  link: string;
}

/** Words which show that a story is no live incident, but aftermath, history, a drill, opinion or entertainment. */
const NOT_AN_INCIDENT =
  /\?|\b(anniversary|years? (ago|after|since|on|later)|remember\w*|memorial|tributes?|funeral|trial|court|lawsuit|sue[sd]|sentenc\w+|jailed|convicted|charged|pleads?|guilty|verdict|inquest|settlement|compensation|drills?|exercise|simulat\w+|study|opinion|review|film|movie|series|book|game|could|would|might|how|why|what|plans?|planned|prevent\w*|avoid\w*|averted|stocks?|markets?|19\d\d)\b/i;

export function isAboutSomethingElse(headline: string): boolean {
  return NOT_AN_INCIDENT.test(headline);
}

/** GDELT's place types 3 and 4. The others are whole states and countries. */
export function isTown(placeType: string | undefined): boolean {
  return placeType === '3' || placeType === '4';
}

/** YYYYMMDDHHMMSS, in UTC. */
export function readTime(written: string): string | null {
  const [, year, month, day, ...time] = /^(\d{4})(\d\d)(\d\d)(\d\d)(\d\d)(\d\d)$/.exec(written) ?? [];
  return year ? parseDate(`${year}-${month}-${day}T${time.join(':')}Z`) : null;
}

/** One event for each article and headline, and for each category, town and day across all files. */
export function storyItems(stories: Story[]): ParsedItem[] {
  const seen = new Set<string>();
  return stories.flatMap(({ place, ...story }) => {
    const { latitude, longitude } = story.position;
    const key = `gdelt:${story.date.slice(0, 10)}:${story.category}:${latitude.toFixed(1)},${longitude.toFixed(1)}`;
    const marks = [key, story.link, story.title.toLowerCase()];
    const isRepeat = marks.some((mark) => seen.has(mark));
    for (const mark of marks) seen.add(mark);
    if (isRepeat) return [];
    return eventItem({
      ...story,
      key,
      severity: '',
      location: place,
      description: `Coded by machine from an article on ${new URL(story.link).hostname}. The event and its place may be wrong.`,
      source: PUBLISHER,
      unverified: true,
    });
  });
}
