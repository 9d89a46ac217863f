export { articleCollection } from './collection.ts';
export { purgeDeletedArticles } from './deletion.ts';
export { addArticleRoutes } from './routes.ts';
export { upsertArticles } from './save.ts';
