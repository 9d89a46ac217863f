import { inSlices } from '#server/platform/pacing.ts';
import { wordsOf } from '#shared/words.ts';

export interface Headline {
  title: string;
  source: string;
}

export interface Story<Item> {
  /** The first of its headlines, in the order given. */
  lead: Item;
  outlets: string[];
  /** How many headlines it has. */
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

/** Stories are not looked up by a headline's commonest terms, which together add at most this to a likeness. */
const SKIPPED_LIKENESS = 0.25;
/** So that rounding never rules out a story that is just alike enough. */
const ROUNDING = 1e-9;

/** A word without its ending. */
interface Term {
  /** How many headlines have it. */
  frequency: number;
  /** The numbers of the stories whose lead has it, and its weight in each. */
  stories: number[];
  weights: number[];
}

interface Cluster<Item> extends Story<Item> {
  number: number;
  /** Of the lead's terms, in the order that it has them. */
  weights: Map<Term, number>;
  cves: string[];
}

/**
 * Joins headlines that share their rarer words (the cosine of their inverse document frequencies). Each is compared
 * with a story's lead only, so that a chain of near misses can't join two stories. The most widely told come first.
 */
export async function storiesIn<Item extends Headline>(headlines: Item[]): Promise<Story<Item>[]> {
  const vocabulary = new Map<string, Term>();
  const read: { item: Item; terms: Term[] }[] = [];
  for await (const item of inSlices(headlines)) {
    const terms = stemsIn(item.title).map((stem) => {
      const term = vocabulary.get(stem) ?? { frequency: 0, stories: [], weights: [] };
      if (term.frequency++ === 0) vocabulary.set(stem, term);
      return term;
    });
    read.push({ item, terms });
  }

  const stories: Cluster<Item>[] = [];
  const sums = new Float64Array(headlines.length);
  for await (const { item, terms } of inSlices(read)) {
    const own: Cluster<Item> = {
      lead: item,
      outlets: [item.source],
      count: 1,
      number: stories.length,
      weights: weigh(terms, headlines.length),
      cves: item.title.toUpperCase().match(/CVE-\d{4}-\d+/g) ?? [],
    };
    const story = closest(own, candidatesFor(own, stories, sums));
    if (story) {
      story.count++;
      if (!story.outlets.includes(item.source)) story.outlets.push(item.source);
      continue;
    }
    for (const [term, weight] of own.weights) {
      term.stories.push(own.number);
      term.weights.push(weight);
    }
    stories.push(own);
  }
  return stories
    .map(({ lead, outlets, count }) => ({ lead, outlets, count }))
    .sort((one, other) => other.outlets.length - one.outlets.length);
}

/** With the commonest English endings cut, so that "exploited" meets "exploits". */
function stemsIn(title: string): string[] {
  const words = wordsOf(title).filter((word) => !SMALL_WORDS.has(word));
  return [...new Set(words.map((word) => word.replace(/(?<=\p{L}{3})(ing|ed|es|e|(?<!s)s)$/u, '')))];
}

/** A vector of length one. The added hundred keeps a quiet day's one big story from making its words look common. */
function weigh(terms: Term[], headlines: number): Map<Term, number> {
  const rarity = ({ frequency }: Term): number => Math.log((headlines + 100) / frequency);
  const length = Math.hypot(...terms.map(rarity));
  return new Map(terms.map((term) => [term, rarity(term) / length]));
}

/**
 * Every story that the headline may join, and few others. A common term leads to nearly every story, so the commonest
 * are skipped: they can add no more than the length of their weights (Cauchy-Schwarz). `sums` is scratch space, with a
 * zero for each story, since an object for each story that is touched would take most of a brief's time.
 */
function candidatesFor<Item extends Headline>(
  own: Cluster<Item>,
  stories: Cluster<Item>[],
  sums: Float64Array,
): Cluster<Item>[] {
  const touched: number[] = [];
  let skipped = ROUNDING;
  for (const [term, weight] of [...own.weights].sort((one, other) => one[1] - other[1])) {
    if (Math.hypot(skipped, weight) < SKIPPED_LIKENESS) {
      skipped = Math.hypot(skipped, weight) + ROUNDING;
      continue;
    }
    for (let at = 0; at < term.stories.length; at++) {
      const number = term.stories[at] ?? 0;
      const sum = sums[number] ?? 0;
      if (sum === 0) touched.push(number);
      sums[number] = sum + weight * (term.weights[at] ?? 0);
    }
  }

  const candidates: Cluster<Item>[] = [];
  for (const number of touched) {
    const most = (sums[number] ?? 0) + skipped;
    sums[number] = 0;
    const story = most >= ALIKE_BETWEEN_OUTLETS && stories[number];
    if (story && most >= leastLikeness(own, story)) candidates.push(story);
  }
  return candidates;
}

function leastLikeness(one: Story<Headline>, other: Story<Headline>): number {
  return one.lead.source === other.lead.source ? ALIKE_WITHIN_OUTLET : ALIKE_BETWEEN_OUTLETS;
}

/** Of equally alike stories, the one that has the headline's earliest term wins, and then the first. */
function closest<Item extends Headline>(
  own: Cluster<Item>,
  candidates: Cluster<Item>[],
): Cluster<Item> | undefined {
  const weights = [...own.weights];
  const matches = candidates.flatMap((story) => {
    const shared = weights.filter(([term]) => story.weights.has(term));
    if (shared.length < Math.min(LEAST_SHARED_WORDS, Math.max(own.weights.size, story.weights.size)))
      return [];
    const likeness = shared.reduce((sum, [term, weight]) => sum + weight * (story.weights.get(term) ?? 0), 0);
    if (likeness < leastLikeness(own, story) || nameOtherCves(own.cves, story.cves)) return [];
    return { story, likeness, earliest: weights.findIndex(([term]) => story.weights.has(term)) };
  });
  matches.sort(
    (one, other) =>
      other.likeness - one.likeness || one.earliest - other.earliest || one.story.number - other.story.number,
  );
  return matches[0]?.story;
}

function nameOtherCves(one: string[], other: string[]): boolean {
  return one.length > 0 && other.length > 0 && !one.some((cve) => other.includes(cve));
}
