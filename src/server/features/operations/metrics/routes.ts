import { Counter, collectDefaultMetrics, Histogram, Registry } from 'prom-client';
import type { Db } from '#server/platform/database/engine.ts';
import { callerOf } from '#server/platform/http/caller.ts';
import type { Server } from '#server/platform/http/server-type.ts';
import { SECOND } from '#server/platform/time.ts';
import { measureWork } from './work.ts';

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

/** The count of a write, or of a read of one thing, would show that there is such a thing, whatever its marking. */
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
  server.get('/metrics', { schema: { summary: 'Metrics, for Prometheus' } }, async (request, reply) => {
    const { ceiling } = callerOf(request);
    const requests = ceiling === 'RED' ? inFull : inOutline;
    const registry = Registry.merge([resources, requests, await measureWork(db, ceiling)]);
    return reply.type(registry.contentType).send(await registry.metrics());
  });
}
