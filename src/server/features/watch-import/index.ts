export { addWatchImportRoutes } from './routes.ts';
