export { createDefaultSources } from './create-defaults.ts';
export { addSource } from './edit-sources.ts';
export { expireOrphans } from './retention.ts';
export { addSourceRoutes } from './routes.ts';
export { runDueSources, runSourceNow } from './run-sources.ts';
export { isScheduled, listSources, type NewSource, updateSource } from './source-store.ts';
