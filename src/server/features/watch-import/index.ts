export { importWatches } from './import-watches.ts';
export { addWatchImportRoutes } from './routes.ts';
