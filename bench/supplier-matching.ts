import { existsSync } from 'node:fs';
import { capturePath, readCapture } from '#server/testing/captures.ts';
import { bodyOf, percentile, type Scenario, timeBesideReader } from './harness.ts';

const CAPTURE = 'sources/ransomwatch/posts-2024-04-23.json';
const SUPPLIERS = 5000;
const INVENTED_VICTIMS = 11_000;
/** One supplier in this many bears a victim's name, so that storing alerts is measured too. */
const HIT_EVERY = 20;

const SYLLABLES =
  'bra cor del fen gal hov jun kel lum mar nor pel quo ris sol tav urb ven wex yor zan ith ost'.split(' ');
const TRADES = ['Logistics', 'Foods', 'Systems', 'Steel', 'Medical', 'Energy', 'Packaging'];

interface Post {
  post_title: string;
}

function inventedWord(number: number): string {
  const digits = [...number.toString(SYLLABLES.length).padStart(4, '0')];
  return digits.map((digit) => SYLLABLES[Number.parseInt(digit, SYLLABLES.length)]).join('');
}

function inventedName(number: number): string {
  return `${inventedWord(number)} ${TRADES[number % TRADES.length]} Ltd`;
}

function inventedPosts(): Post[] {
  return Array.from({ length: INVENTED_VICTIMS }, (_, index) => ({
    post_title: inventedName(SUPPLIERS + index),
    group_name: `group ${index % 50}`,
    discovered: '2024-04-23 12:00:00',
  }));
}

function supplierFile(posts: Post[]): string {
  const rows = Array.from({ length: SUPPLIERS }, (_, index) => {
    const victim = index % HIT_EVERY === 0 ? (posts[index * 2]?.post_title ?? '') : '';
    const otherName = victim.replace(/[";|\r\n]/g, ' ').slice(0, 200);
    return `${inventedName(index)},"${otherName};",${inventedWord(index)}.example`;
  });
  return ['Name,Other names,Domain', ...rows].join('\n');
}

export const supplierMatching: Scenario = {
  name: 'supplier-matching',
  async run(admin) {
    const isReal = existsSync(capturePath(CAPTURE));
    const posts: Post[] = isReal ? JSON.parse(readCapture(CAPTURE).toString()) : inventedPosts();
    const source = {
      name: 'Victims',
      kind: 'ransomlook',
      url: 'http://127.0.0.1/api/recent',
      enabled: false,
    };
    const { id } = bodyOf(await admin.post('/api/sources', source));
    bodyOf(await admin.post(`/api/sources/${id}/upload`, posts));

    const file = supplierFile(posts);
    const { answer, elapsedMs, latenciesMs } = await timeBesideReader(
      () => admin.post('/api/import/suppliers', file),
      () => admin.get('/api/collections/ransomlook_news?limit=25'),
    );
    const totalOf = async (collection: string): Promise<number> =>
      bodyOf(await admin.get(`/api/collections/${collection}?limit=0`)).total;
    const [victims, alerts, { added }] = [
      await totalOf('ransomlook_news'),
      await totalOf('alerts'),
      bodyOf(answer),
    ];
    if (added !== SUPPLIERS || victims < posts.length * 0.9 || alerts < SUPPLIERS / HIT_EVERY / 2) {
      throw new Error(`The work was not done: ${added} suppliers, ${victims} victims, ${alerts} alerts.`);
    }

    return [
      { name: isReal ? 'Real victims' : 'Invented victims', value: victims },
      { name: 'Invented suppliers', value: added },
      { name: 'Alerts raised', value: alerts },
      { name: 'Import and matching', value: elapsedMs, unit: 'ms', limit: 5000 },
      { name: 'Reads meanwhile', value: latenciesMs.length },
      { name: 'Read, median', value: percentile(latenciesMs, 50), unit: 'ms' },
      { name: 'Read, 99th percentile', value: percentile(latenciesMs, 99), unit: 'ms' },
      { name: 'Read, slowest', value: percentile(latenciesMs, 100), unit: 'ms', limit: 500 },
    ];
  },
};
