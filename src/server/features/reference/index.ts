export { actorDirectory, type DirectoryEntry, referenceVersion } from './actors.ts';
export { listExploited } from './exploited-store.ts';
export { cveFactsOf, techniqueFactsOf } from './facts.ts';
export { missingReferences } from './sets.ts';
