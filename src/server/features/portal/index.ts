export { addPortalRoutes } from './routes.ts';
export { addSettingsRoutes } from './settings.ts';
