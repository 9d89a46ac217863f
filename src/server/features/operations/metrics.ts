import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from 'prom-client';
import { countRows, type Db } from '#server/platform/db.ts';
import { callerOf, type Server } from '#server/platform/http/route.ts';
import { VERSION } from '#server/platform/installation.ts';
import type { Reader } from '#server/platform/reader.ts';
import { SECOND } from '#server/platform/time.ts';
import { countOpenAlerts } from '../alerts/index.ts';
import { healthOf, listSources } from '../collector/index.ts';
import { maySeeWatchlist } from '../watchlist/index.ts';

const LATENCY_BUCKETS = [0.005, 0.025, 0.1, 0.5, 2.5, 10];

let ofProcess: Registry | undefined;

/** Memory, processor time and event-loop lag. Their probes can't be stopped, so a process starts them once. */
function measureProcess(): Registry {
  if (!ofProcess) {
    ofProcess = new Registry();
    collectDefaultMetrics({ register: ofProcess });
  }
  return ofProcess;
}

type Labels = { method: string; route: string };

/** For tokens below RED. Counting writes, or reads of one document, by route would reveal that hidden documents exist. */
function withoutParticulars(labels: Labels): Labels {
  return labels.method === 'GET' && !labels.route.includes(':')
    ? labels
    : { method: 'other', route: 'other' };
}

function measureRequests(server: Server, shown: (labels: Labels) => Labels): Registry {
  const registry = new Registry();
  const requests = new Counter({
    name: 'watchfloor_http_requests_total',
    help: 'Requests that this process has answered',
    labelNames: ['method', 'route', 'status'],
    registers: [registry],
  });
  const durations = new Histogram({
    name: 'watchfloor_http_request_duration_seconds',
    help: 'How long it took to answer',
    labelNames: ['method', 'route'],
    buckets: LATENCY_BUCKETS,
    registers: [registry],
  });
  server.addHook('onResponse', async ({ method, routeOptions }, reply) => {
    // The route's pattern, never the address, which holds ids and search text.
    const labels = shown({ method, route: routeOptions.url ?? 'none' });
    requests.inc({ ...labels, status: reply.statusCode });
    durations.observe(labels, reply.elapsedTime / SECOND);
  });
  return registry;
}

export function addMetrics(server: Server, db: Db): void {
  const resources = measureProcess();
  const inFull = measureRequests(server, (labels) => labels);
  const inOutline = measureRequests(server, withoutParticulars);
  server.get('/metrics', {
    config: { tokens: 'CLEAR' },
    schema: { summary: 'Metrics, for Prometheus' },
    async handler(request, reply) {
      const reader = callerOf(request);
      const requests = reader.ceiling === 'RED' ? inFull : inOutline;
      const registry = Registry.merge([resources, requests, await measureWork(db, reader)]);
      return reply.type(registry.contentType).send(await registry.metrics());
    },
  });
}

/** Read from the database at each scrape, so every replica says the same. Only counts go in. */
async function measureWork(db: Db, reader: Reader): Promise<Registry> {
  const registry = new Registry();
  const gauge = (name: string, help: string, labelNames: string[] = []): Gauge =>
    new Gauge({ name: `watchfloor_${name}`, help, labelNames, registers: [registry] });

  gauge('build_info', 'Always 1', ['version']).set({ version: VERSION }, 1);

  // Labelled by id, since a source's name may reveal what it looks for.
  const states = gauge('source_state', '1 for the state that a source is in', ['source', 'kind', 'state']);
  const ages = gauge('source_age_seconds', 'Since a source last succeeded, or was added', ['source', 'kind']);
  for (const source of await listSources(db)) {
    const labels = { source: source.id, kind: source.kind };
    states.set({ ...labels, state: healthOf(source).state }, 1);
    ages.set(labels, (Date.now() - Date.parse(source.lastSuccessAt ?? source.createdAt)) / SECOND);
  }

  // Alerts are AMBER, and the messages are mostly about them.
  if (!maySeeWatchlist(reader)) return registry;

  gauge('alerts_open', 'Alerts that nobody has taken up').set(await countOpenAlerts(db, reader));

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
