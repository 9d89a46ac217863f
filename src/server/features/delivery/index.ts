export { notePublication, queueAnnouncements } from './announce.ts';
export { queueBriefs } from './briefs.ts';
export { removeOldDeliveries } from './outbox.ts';
export { addDeliveryRoutes } from './routes.ts';
export { sendingJob } from './send.ts';
