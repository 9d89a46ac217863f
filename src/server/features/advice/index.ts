export { recordAdvice } from './record.ts';
export { addAdviceRoutes } from './routes.ts';
export { adviceFor, listAdviceChanges } from './store.ts';
