export { notePublication, queueAnnouncements, queueBriefs } from './announce.ts';
export { removeOldDeliveries } from './outbox.ts';
export { addDeliveryRoutes } from './routes.ts';
export { sendingJob } from './send.ts';
