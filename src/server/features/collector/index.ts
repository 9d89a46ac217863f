export { createDefaultSources } from './create-defaults.ts';
export { addSourceRoutes } from './routes.ts';
export { runDueSources, runSourceNow } from './run-sources.ts';
export { listSources, type NewSource } from './source-store.ts';
