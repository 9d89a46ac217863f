export { addTokenRoutes } from './routes.ts';
export { callerWithToken, endTokensOf } from './store.ts';
export { checkTokenMayCall, isOpenToTokens } from './token-policy.ts';
