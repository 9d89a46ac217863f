export { addSearchRoutes } from './routes.ts';
export { type Scope, searchArticles } from './search-articles.ts';
export { searchFeeds, searchFurther } from './search-further.ts';
