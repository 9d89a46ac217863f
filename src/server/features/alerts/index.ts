export { createAlerting } from './alerting.ts';
export { changeFlaw } from './flaws/change.ts';
export { flawsFixedIn, overdueFlaws } from './flaws/list.ts';
export { findFlaw, requireCve } from './flaws/present.ts';
export { addFlawRoutes } from './flaws/routes.ts';
export { answerRollCall, changeIncidents, noteEscalation } from './incidents/change.ts';
export { dangerToPeople, lastRaisedAt, levelOf } from './incidents/columns.ts';
export {
  findIncident,
  findIncidents,
  incidentIdsOf,
  incidentsHandledIn,
  unacknowledgedIncidents,
} from './incidents/find.ts';
export { listIncidents } from './incidents/list.ts';
export { incidentsPass } from './incidents/place.ts';
export { roleBeside } from './incidents/shocks.ts';
export { kevItem } from './items.ts';
export { countOpenAlerts, findAlerts, findInboxAlerts, listAlerts } from './list.ts';
export { dangerIn } from './matching/danger/danger-words.ts';
export { matcherOf } from './matching/matcher.ts';
export { legsNamedIn } from './matching/places.ts';
export { readVendor } from './matching/products/vendors.ts';
export { CATALOGUES } from './product-answers/answers.ts';
export { readableAlerts, reportsAlertedOn } from './readable.ts';
export { alertOnTroubledSources, raiseHeldAlerts, withdrawAlertsOfWatch } from './reconcile.ts';
export { addAlertRoutes, alertCollection } from './routes.ts';
export { ALERTS_LOCK, alertSearchPass } from './store.ts';
export { regroupAlerts } from './stories.ts';
export {
  believedBy,
  disbelievedBy,
  noteCorrected,
  noteNotSent,
  noteSending,
  noteSent,
  takeAssigned,
  takeCorrections,
  takeUnannounced,
  waitingSpan,
  withdrawalSpan,
} from './telling.ts';
export { alertOnTripsTo, endFinishedVisits } from './trip-advice.ts';
