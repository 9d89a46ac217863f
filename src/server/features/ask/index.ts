export { addModelRoutes } from './model/routes.ts';
export { addAskRoutes } from './routes.ts';
