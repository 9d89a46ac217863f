import { DAY } from '#server/platform/time.ts';
import { bodyOf, type Figure, medianMs, type Portal, timeOf } from './harness.ts';
import { inventedWord, seededRandom } from './invented-text.ts';
import { NAMED, story } from './seed.ts';

const TARGET = { unit: 'ms', atMost: 100 };
const RUNS = 15;

/** Give it data of the usual size. Each entity is the one that is named most often. */
export async function measureKnowledge({ admin, fetch }: Portal): Promise<Figure[]> {
  const [supplier] = bodyOf(await admin.get('/api/collections/suppliers?limit=1')).items;
  const pages = {
    'The Desk': '/api/desk?limit=50',
    'Incidents, the quiet ones too': '/api/incidents?limit=50',
    "A CVE's page": `/api/entities/cve/${NAMED.cve[0]}`,
    "An actor's page": `/api/entities/actor/${NAMED.actor[0]}`,
    "A country's page": '/api/entities/country/DE',
    "A supplier's page": `/api/entities/supplier/${supplier.id}`,
  };
  const word = (rank: number): string => inventedWord(rank, 2);
  const questions = {
    'Ask, a rare word': 'What do we know about Quillwort?',
    'Ask, the commonest words': `how is ${word(1)} ${word(2)} used with ${word(3)} in ransomware`,
    'Ask, a long question': `did anyone report a supply chain attack on ${[20, 90, 400, 2000].map(word).join(' ')}`,
    'Ask, an actor': `latest on ${NAMED.actor[0]}`,
    'Ask, a country and a time': `what happened in ${NAMED.country[0]} in the last 30 days`,
  };

  const figures: Figure[] = [];
  for (const [name, path] of Object.entries(pages)) {
    const { total } = bodyOf(await admin.get(path));
    if (!total) throw new Error(`${path} lists nothing.`);
    figures.push({ name: `${name} (${total})`, value: await medianMs(RUNS, () => fetch(path)), ...TARGET });
  }
  for (const [name, question] of Object.entries(questions)) {
    async function ask(): Promise<void> {
      const { citations } = bodyOf(await admin.post('/api/ask', { question }));
      if (citations.length === 0) throw new Error(`Nothing was cited for "${question}".`);
    }
    figures.push({ name, value: await medianMs(RUNS, ask), ...TARGET });
  }
  return figures;
}

const BATCH = 1000;
const BATCHES = { few: 4, all: 40 };
const WEEK_MS = 7 * DAY;

/** Give it an empty portal. Each run fills one week, so that every headline has as many as can be to be grouped with. */
export async function measureGrowth(portal: Portal): Promise<Figure[]> {
  const random = seededRandom(11);
  const count = BATCH * BATCHES.all;
  return [
    ...(await fillWeek(portal, 'in order', (index) => Date.now() - 4 * WEEK_MS + (index / count) * WEEK_MS)),
    ...(await fillWeek(portal, 'shuffled', () => Date.now() - random() * WEEK_MS)),
  ];
}

async function fillWeek(
  { admin }: Portal,
  order: string,
  timeAt: (index: number) => number,
): Promise<Figure[]> {
  const times: number[] = [];
  for (let stored = 0; times.length < BATCHES.all; stored += BATCH) {
    const items = Array.from({ length: BATCH }, (_, at) => stored + at).map((index) => ({
      ...story(index),
      id: `${order} ${index}`,
      date: new Date(timeAt(index)).toISOString(),
    }));
    times.push(
      await timeOf(async () => bodyOf(await admin.post('/api/collections/cyber_news/batch', { items }))),
    );
  }
  const secondsOf = (some: number[]): number => some.reduce((sum, time) => sum + time) / 1000;
  const few = secondsOf(times.slice(0, BATCHES.few));
  // Half as much again allows for the host's changes of speed.
  const atMost = (1.5 * few * BATCHES.all) / BATCHES.few;
  return [
    { name: `Indexing and grouping 4,000 headlines, ${order}`, value: few, unit: 's' },
    { name: '  40,000 headlines', value: secondsOf(times), unit: 's', atMost },
  ];
}
