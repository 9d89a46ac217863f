import type { Portal } from '#server/platform/portal.ts';
import { THE_PORTAL } from '#server/platform/reader.ts';
import { DAY, timestamp } from '#server/platform/time.ts';
import type { ExploitedCve } from '#server/sources/reference-set.ts';
import type { FlawEdit } from '#shared/api/flaws.ts';
import { listUsers } from '../accounts/index.ts';
import { changeFlaw } from '../alerts/index.ts';
import { changeWatchlist, checkWatch, storeWatches } from '../watchlist/index.ts';
import { exampleIdentity } from './examples/example.ts';

const PRODUCT = { vendor: 'Tarnwell', name: 'Mail Server' };

/** What the flaw is, how many days ago the catalogue listed it, and what we have done about it. */
const FLAWS: [flaw: string, daysOld: number, done?: FlawEdit][] = [
  [
    'code execution',
    27,
    { state: 'affected', note: 'The update failed on the second server. Ticket EX-4417.' },
  ],
  [
    'request forgery',
    12,
    { state: 'mitigated', note: 'The admin pages are blocked until the patch is out.' },
  ],
  ['privilege escalation', 16, { state: 'patched', note: 'Updated in Tuesday’s maintenance window.' }],
  ['script injection', 19, { state: 'not affected', note: 'We do not use the web client.' }],
  ['path traversal', 240],
  ['memory corruption', 410],
  ['information disclosure', 530],
  ['file upload', 700],
  ['command injection', 905],
  ['password reset bypass', 1130],
];

const cveOf = (index: number): string => `CVE-2099-${5110 - index}`;

/** For the first catalogue, so that no brief calls them new. */
export function olderExampleFlaws(): ExploitedCve[] {
  const day = (fromToday: number): string => timestamp(fromToday * DAY).slice(0, 10);
  return FLAWS.map(
    ([flaw, daysOld], index): ExploitedCve => ({
      cve: cveOf(index),
      vendor: PRODUCT.vendor,
      product: PRODUCT.name,
      name: `${PRODUCT.vendor} ${PRODUCT.name} ${flaw} (example)`,
      description: 'An invented flaw in an invented product.',
      requiredAction: 'Install the update. (Invented example.)',
      dateAdded: day(-daysOld),
      dueDate: day(21 - daysOld),
      ransomware: flaw === 'file upload',
    }),
  );
}

/** A product that is watched only after the catalogue has listed its flaws, so that most are old entries. */
export async function addExampleFlaws(portal: Portal): Promise<void> {
  const { db } = portal;
  const product = { ...PRODUCT, owner: 'mail-team@example.com', ...exampleIdentity('mail', 0) };
  await changeWatchlist(db, (trx) => storeWatches(trx, [checkWatch('products', product)]));
  await portal.onWatchesSaved();

  const [user] = await listUsers(db);
  for (const [index, [, , done]] of FLAWS.entries())
    if (user && done) await changeFlaw(db, cveOf(index), done, { ...THE_PORTAL, ...user });
  // So that My Work has one.
  if (user) await changeFlaw(db, cveOf(0), { owner: user.email }, { ...THE_PORTAL, ...user });
}
