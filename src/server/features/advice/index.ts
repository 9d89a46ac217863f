export { recordAdvice } from './record.ts';
export { addAdviceRoutes } from './routes.ts';
export type { AdviceChange } from './schemas.ts';
export { listAdvice, listAdviceChanges } from './store.ts';
