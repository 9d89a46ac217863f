export { addAdviceRoutes, adviceFor, listAdvice, listAdviceChanges } from './advice/levels.ts';
export { recordAdvice } from './advice/record.ts';
export { feedCollection } from './collection.ts';
export { itemsOfCountries, levelOfWeight, weightOf } from './columns.ts';
export { pushItems } from './edits.ts';
export { listItems, listOptions } from './list.ts';
export {
  documentsOf,
  feedItems,
  type ItemRow,
  type Items,
  isAbout,
  itemsHolding,
  itemsMatching,
  itemsWithWords,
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
export { countriesPass, endLapsedEvents } from './upkeep.ts';
