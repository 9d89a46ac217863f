export { notePublication, queueAnnouncements, queueBriefs } from './announce.ts';
export { addIssueMailRoutes } from './brief-issue-routes.ts';
export { queueIssues } from './brief-issues.ts';
export { addChain } from './escalation/chains.ts';
export { queueEscalations } from './escalation/escalate.ts';
export { removeOldDeliveries } from './outbox.ts';
export { addDeliveryRoutes } from './routes.ts';
export { sendingJob } from './send.ts';
