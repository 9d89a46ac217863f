export { recordAdvice } from './record.ts';
export { addAdviceRoutes } from './routes.ts';
export { adviceFor, listAdvice, listAdviceChanges } from './store.ts';
