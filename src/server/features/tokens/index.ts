export { addTokenRoutes } from './routes.ts';
export { callerWithToken } from './store.ts';
export { checkTokenMayCall, isOpenToTokens } from './token-policy.ts';
