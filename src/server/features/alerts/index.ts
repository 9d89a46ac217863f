export { createAlerting } from './alerting.ts';
export { alertCollection } from './collection.ts';
export { kevItem } from './items.ts';
export { countOpenAlerts, findAlerts, listAlerts } from './list.ts';
export { countWithoutEntry, productsWithEntry } from './product-answers/answers.ts';
export { readableAlerts } from './readable.ts';
export {
  believedBy,
  disbelievedBy,
  noteCorrected,
  noteNotSent,
  noteSending,
  noteSent,
  takeCorrections,
  withdrawalSpan,
} from './readers.ts';
export { raiseHeldAlerts, withdrawAlertsOfWatch } from './reconcile.ts';
export { addAlertRoutes } from './routes.ts';
export { alertSearchPass } from './search-text-pass.ts';
export { alertOnTroubledSources } from './source-alerts.ts';
export { ALERTS_LOCK } from './store.ts';
export { takeAssigned, takeUnannounced, waitingSpan } from './untold.ts';
