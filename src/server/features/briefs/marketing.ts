import { DEFAULT_NEWS } from '#shared/feeds/kinds.ts';
import { wordsOf } from '#shared/words.ts';

interface Told {
  collection: string;
  title: string;
  source: string;
  link?: string | null;
}

const SELLS =
  /\b(named (an? |the )?(\w+ ){0,2}(leader|performer|visionary|challenger)|magic quadrant|forrester wave|marketscape|gigaom|frost radar|webinar|white ?paper|e-?book|sponsored (post|content|by)|appoints|raises \$|funding round|now available|general availability|wins .{0,40}awards?)/i;
const SALES_ADDRESS = /\/(press-releases?|sponsored|webinars?)\//i;
const GOVERNMENT = /(^|\.)(gov|gouv|gc|europa)(\.[a-z]{2})?$/;
/** Words that start an outlet's name without being its own. */
const COMMON = new Set([
  'the',
  'cyber',
  'security',
  'cybersecurity',
  'dark',
  'help',
  'threat',
  'hacker',
  'news',
]);

/** A vendor's blog that writes of the vendor. An agency's "CISA adds…" is not that. */
function praisesItself({ title, source, link }: Told): boolean {
  const [name] = wordsOf(source);
  const isOfficial = GOVERNMENT.test(URL.parse(link ?? '')?.hostname ?? '');
  return Boolean(name && !COMMON.has(name) && !isOfficial && wordsOf(title)[0] === name);
}

/** Whether a cyber story only sells something. One headline that doesn't makes it news. */
export function isMarketing(headlines: Told[]): boolean {
  return headlines.every(
    (told) =>
      told.collection === DEFAULT_NEWS &&
      (SELLS.test(told.title) || SALES_ADDRESS.test(told.link ?? '') || praisesItself(told)),
  );
}
