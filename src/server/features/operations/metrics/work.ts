import { Gauge, Registry } from 'prom-client';
import type { Db } from '#server/platform/database/engine.ts';
import { countRows } from '#server/platform/database/rows.ts';
import { VERSION } from '#server/platform/installation.ts';
import { SECOND } from '#server/platform/time.ts';
import { DEFAULT_TLP, isWithin, type Tlp } from '#shared/tlp.ts';
import { countOpenAlerts } from '../../alerts/index.ts';
import { healthOf, listSources } from '../../collector/index.ts';

/** Read from the database at each scrape, so every replica says the same. Only counts go in. */
export async function measureWork(db: Db, ceiling: Tlp): Promise<Registry> {
  const registry = new Registry();
  const gauge = (name: string, help: string, labelNames: string[] = []): Gauge =>
    new Gauge({ name: `watchfloor_${name}`, help, labelNames, registers: [registry] });

  gauge('build_info', 'Always 1', ['version']).set({ version: VERSION }, 1);

  // Not a source's name, which may say what it looks for.
  const states = gauge('source_state', '1 for the state that a source is in', ['source', 'kind', 'state']);
  const ages = gauge('source_age_seconds', 'Since a source last succeeded, or was added', ['source', 'kind']);
  for (const source of await listSources(db)) {
    const labels = { source: source.id, kind: source.kind };
    states.set({ ...labels, state: healthOf(source).state }, 1);
    ages.set(labels, (Date.now() - Date.parse(source.lastSuccessAt ?? source.createdAt)) / SECOND);
  }

  // Alerts are AMBER, and the messages are mostly about them.
  if (!isWithin(DEFAULT_TLP, ceiling)) return registry;

  gauge('alerts_open', 'Alerts that nobody has taken up').set(
    await countOpenAlerts(db, { ceiling, role: 'admin' }),
  );

  const deliveries = (status: 'waiting' | 'failed'): Promise<number> =>
    countRows(db.selectFrom('deliveries').where('status', '=', status));
  gauge('deliveries_pending', 'Messages that wait to be sent, or to be tried again').set(
    await deliveries('waiting'),
  );
  gauge('deliveries_failed', 'Messages in the delivery log that were given up').set(
    await deliveries('failed'),
  );
  return registry;
}
