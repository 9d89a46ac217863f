export { queueAnnouncements } from './announce.ts';
export { queueBriefs } from './briefs.ts';
export { removeOldDeliveries } from './log.ts';
export { notePublication } from './publications.ts';
export { addDeliveryRoutes } from './routes.ts';
export { sendDueDeliveries } from './send.ts';
export type { Sender } from './transmit.ts';
