export { addTokenRoutes } from './routes.ts';
export { callerWithToken } from './store.ts';
export { checkTokenMayCall } from './token-policy.ts';
