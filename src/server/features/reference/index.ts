export { actorDirectory, type DirectoryEntry, referenceVersion } from './actors.ts';
export { cveService } from './cvss.ts';
export { listExploited } from './exploited-store.ts';
export { cveFactsOf, techniqueFactsOf } from './facts.ts';
export { previewSet } from './preview-set.ts';
export { KEV_LOCK, type References, replaceSet } from './replace-set.ts';
export { missingReferences } from './sets.ts';
