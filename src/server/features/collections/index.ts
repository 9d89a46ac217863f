export type { Collection, Document, Filters, ListQuery, UpsertCounts } from './collection.ts';
export { documentJson } from './document-json.ts';
export { addCollectionRoutes, noSuchDocument } from './routes.ts';
export { listQuery, paging, textFilters } from './schemas.ts';
