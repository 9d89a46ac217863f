export { addAttachmentRoutes } from './routes.ts';
export { claimAttachments, readAttachment, removeUnclaimedAttachments } from './store.ts';
