export { collectJob, runSourceNow } from './collect.ts';
export { addSource, createDefaultSources } from './edit-sources.ts';
export { healthOf } from './health.ts';
export { importOpml } from './opml.ts';
export { cveFactsOf, cveService, techniqueFactsOf } from './reference/facts.ts';
export { KEV_LOCK, replaceSet } from './reference/replace-set.ts';
export type { DirectoryEntry } from './reference/store.ts';
export {
  actorDirectory,
  exploitedCvesAfter,
  findExploited,
  listExploited,
  missingReferences,
  readPage,
  referenceVersion,
} from './reference/store.ts';
export { finishRenaming } from './rename-items.ts';
export { cutoffOf, expireOrphans, expireReports, finishExpiry } from './retention.ts';
export { addSourceRoutes } from './routes.ts';
export { isScheduled, listSources, type NewSource, type Source, updateSource } from './source-store.ts';
