export { createAlerting } from './alerting.ts';
export { alertCollection } from './collection.ts';
export { kevItem } from './kev-items.ts';
export { addAlertRoutes } from './routes.ts';
export { alertOnTroubledSources } from './source-alerts.ts';
export { listAlerts, takeUnannounced, unannouncedSpan } from './store.ts';
