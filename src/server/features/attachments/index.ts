export { addAttachmentRoutes } from './routes.ts';
export { claimAttachments, removeUnclaimedAttachments } from './store.ts';
