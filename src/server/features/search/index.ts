export { addSearchRoutes } from './routes.ts';
export { searchArticles } from './search-articles.ts';
export { searchFurther } from './search-further.ts';
export { suggestSpelling } from './spelling.ts';
