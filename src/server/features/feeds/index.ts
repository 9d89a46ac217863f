export { recordAdvice } from './advice/record.ts';
export { addAdviceRoutes } from './advice/routes.ts';
export { adviceFor, listAdvice, listAdviceChanges } from './advice/store.ts';
export { feedCollection } from './collection.ts';
export { countriesPass } from './countries-pass.ts';
export { itemsOfCountries } from './country-index.ts';
export { endLapsedEvents } from './end-events.ts';
export { listItems } from './list.ts';
export { listOptions } from './options.ts';
export { pushItems } from './push.ts';
export {
  documentsOf,
  feedItems,
  type ItemRow,
  type Items,
  isAbout,
  itemsHolding,
  itemsMatching,
  newestAbout,
  newestFirst,
  publicUnlessCleared,
  readableItems,
} from './readable.ts';
export { addFeedRoutes } from './routes.ts';
export { feedSearchPass } from './search-text-pass.ts';
export { addStaffReportRoutes } from './staff-reports.ts';
export {
  findItem,
  findItems,
  finishWrites,
  keepItems,
  newestArrivals,
  type StoredItem,
  type Write,
  writeItem,
} from './store.ts';
export { noteRevision } from './tallies.ts';
export { levelOfWeight, weightOf } from './weight.ts';
