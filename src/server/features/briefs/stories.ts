import { inBatches } from '#server/platform/pacing.ts';
import { wordsOf } from '#shared/words.ts';

export interface Headline {
  title: string;
  source: string;
}

export interface Story<Item> {
  /** The first of its headlines, in the order given. */
  lead: Item;
  outlets: string[];
  /** Of headlines. */
  count: number;
}

const SMALL_WORDS = new Set(
  `a about after against amid an and are as at be been before being but by can could for from has have he her his how
  in into is it its more new not now of off on or out over s say says said she than that the their they this to up
  was were what when who why will with`.split(/\s+/),
);

const LEAST_SHARED_WORDS = 3;
const ALIKE_BETWEEN_OUTLETS = 0.45;
/** One outlet writes different stories to one pattern, and changes little when it repeats a story. */
const ALIKE_WITHIN_OUTLET = 0.8;

interface Cluster<Item> extends Story<Item> {
  weights: Map<string, number>;
  cves: string[];
}

/**
 * Joins headlines that share their rarer words (the cosine of their inverse document frequencies). Each is compared
 * with a story's lead only, so that a chain of near misses can't join two stories. The most widely told come first.
 */
export async function storiesIn<Item extends Headline>(headlines: Item[]): Promise<Story<Item>[]> {
  const frequencies = new Map<string, number>();
  const read: { item: Item; terms: string[] }[] = [];
  for await (const batch of inBatches(headlines, 500)) {
    for (const item of batch) {
      const terms = termsOf(item.title);
      for (const term of terms) frequencies.set(term, (frequencies.get(term) ?? 0) + 1);
      read.push({ item, terms });
    }
  }

  const stories: Cluster<Item>[] = [];
  const byTerm = new Map<string, Cluster<Item>[]>();
  for await (const batch of inBatches(read, 50)) {
    for (const { item, terms } of batch) {
      const own: Cluster<Item> = {
        lead: item,
        outlets: [item.source],
        count: 1,
        weights: weigh(terms, frequencies, headlines.length),
        cves: item.title.toUpperCase().match(/CVE-\d{4}-\d+/g) ?? [],
      };
      const story = closest(own, byTerm);
      if (story) {
        story.count++;
        if (!story.outlets.includes(item.source)) story.outlets.push(item.source);
        continue;
      }
      stories.push(own);
      for (const term of terms) {
        const holders = byTerm.get(term) ?? [];
        byTerm.set(term, holders);
        holders.push(own);
      }
    }
  }
  return stories
    .map(({ lead, outlets, count }) => ({ lead, outlets, count }))
    .sort((one, other) => other.outlets.length - one.outlets.length);
}

/** With the commonest English endings cut, so that "exploited" meets "exploits". */
function termsOf(title: string): string[] {
  const words = wordsOf(title).filter((word) => !SMALL_WORDS.has(word));
  return [...new Set(words.map((word) => word.replace(/(?<=\p{L}{3})(ing|ed|es|e|(?<!s)s)$/u, '')))];
}

/** Of length one. The added hundred keeps a quiet day's one big story from making its own words look common. */
function weigh(terms: string[], frequencies: Map<string, number>, headlines: number): Map<string, number> {
  const rarity = (term: string): number => Math.log((headlines + 100) / (frequencies.get(term) ?? 1));
  const length = Math.hypot(...terms.map(rarity));
  return new Map(terms.map((term) => [term, rarity(term) / length]));
}

function closest<Item extends Headline>(
  own: Cluster<Item>,
  byTerm: Map<string, Cluster<Item>[]>,
): Cluster<Item> | undefined {
  const overlaps = new Map<Cluster<Item>, { shared: number; likeness: number }>();
  for (const [term, weight] of own.weights) {
    for (const story of byTerm.get(term) ?? []) {
      const overlap = overlaps.get(story) ?? { shared: 0, likeness: 0 };
      overlap.shared++;
      overlap.likeness += weight * (story.weights.get(term) ?? 0);
      overlaps.set(story, overlap);
    }
  }

  let best: { story?: Cluster<Item>; likeness: number } = { likeness: 0 };
  for (const [story, { shared, likeness }] of overlaps) {
    const least = story.lead.source === own.lead.source ? ALIKE_WITHIN_OUTLET : ALIKE_BETWEEN_OUTLETS;
    const sharesEnough =
      shared >= Math.min(LEAST_SHARED_WORDS, Math.max(own.weights.size, story.weights.size));
    if (sharesEnough && likeness >= least && likeness > best.likeness && !nameOtherCves(own.cves, story.cves))
      best = { story, likeness };
  }
  return best.story;
}

function nameOtherCves(one: string[], other: string[]): boolean {
  return one.length > 0 && other.length > 0 && !one.some((cve) => other.includes(cve));
}
