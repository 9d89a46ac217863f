import type { Db } from '../engine.ts';

const MOVED_SOURCES = [
  {
    from: 'https://www.cisa.gov/sites/default/files/feeds/known_exploited_vulnerabilities.json',
    to: 'https://raw.githubusercontent.com/cisagov/kev-data/develop/known_exploited_vulnerabilities.json',
  },
  {
    from: 'https://epss.cyentia.com/epss_scores-current.csv.gz',
    to: 'https://epss.empiricalsecurity.com/epss_scores-current.csv.gz',
  },
];
const DAILY = 24 * 60;

export async function reviseServices(db: Db): Promise<void> {
  await moveDefaultSources(db);

  await db.schema
    .alterTable('deliveries')
    .addColumn('accepted', 'integer', (column) => column.notNull().defaultTo(0))
    .execute();
  await db
    .updateTable('deliveries')
    .set({ accepted: 1 })
    .where('status', '=', 'sent')
    .where('channelId', 'in', db.selectFrom('channels').select('id').where('kind', 'in', ['teams', 'email']))
    .execute();
}

/** An address or an interval that an admin chose stays. */
async function moveDefaultSources(db: Db): Promise<void> {
  const nextRunAt = new Date().toISOString();
  for (const { from, to } of MOVED_SOURCES) {
    await db.updateTable('sources').set({ url: to, nextRunAt }).where('url', '=', from).execute();
  }
  // Null stands for the kind's interval, now an hour. The form stored the former one as a number.
  await db
    .updateTable('sources')
    .set({ intervalMinutes: null, nextRunAt })
    .where('kind', '=', 'kev')
    .where((where) => where.or([where('intervalMinutes', 'is', null), where('intervalMinutes', '=', DAILY)]))
    .execute();
}
