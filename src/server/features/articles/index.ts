export { auditArticle } from './audit-entries.ts';
export { isReadable, withinCeiling } from './ceiling.ts';
export { articleCollection } from './collection.ts';
export { searchableOf } from './content.ts';
export { purgeDeletedArticles } from './deletion.ts';
export { addArticleRoutes } from './routes.ts';
export { createArticle } from './save.ts';
export { type Articles, findLive, type SavedArticle } from './store.ts';
export { upsertArticles } from './upsert.ts';
