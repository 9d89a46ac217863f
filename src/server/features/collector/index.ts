export { createDefaultSources } from './create-defaults.ts';
export { addSource } from './edit-sources.ts';
export { healthOf } from './health.ts';
export { expireOrphans } from './retention.ts';
export { addSourceRoutes } from './routes.ts';
export type { Collector } from './run.ts';
export { runDueSources, runSourceNow } from './run-sources.ts';
export type { Source } from './source-store.ts';
export { isScheduled, listSources, type NewSource, updateSource } from './source-store.ts';
