export { addAskRoutes } from './routes.ts';
