export { describeChanges } from './describe-changes.ts';
export { recordRequests } from './record-requests.ts';
export { addAuditRoutes } from './routes.ts';
