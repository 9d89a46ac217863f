export { createDefaultSources } from './create-defaults.ts';
export { addSource } from './edit-sources.ts';
export { healthOf } from './health.ts';
export { importOpml } from './opml.ts';
export { expireOrphans } from './retention.ts';
export { addSourceRoutes } from './routes.ts';
export type { Collector } from './run.ts';
export { runDueSources, runSourceNow } from './run-sources.ts';
export { isScheduled, listSources, type NewSource, type Source, updateSource } from './source-store.ts';
