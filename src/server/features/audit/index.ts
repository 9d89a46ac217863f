export { recordRequests } from './record-requests.ts';
export { addAuditRoutes } from './routes.ts';
