export { refuseAsAboveCeiling } from './above-ceiling.ts';
export type { Collection, Document, Filters, ListQuery, UpsertCounts } from './collection.ts';
export { documentJson, MAX_DOCUMENT_BYTES } from './document-json.ts';
export { noSuchDocument } from './no-such-document.ts';
export { addCollectionRoutes } from './routes.ts';
export { documentId, listQuery, paging, textFilters } from './schemas.ts';
