export {
  addAdviceRoutes,
  adviceAgainstTravel,
  adviceFor,
  listAdvice,
  listAdviceChanges,
} from './advice/levels.ts';
export { recordAdvice } from './advice/record.ts';
export { feedCollection } from './collection.ts';
export { levelOfWeight, weightOf } from './columns.ts';
export { pushItems } from './edits.ts';
export { listOptions } from './list.ts';
export {
  arrivedBefore,
  dbForTexts,
  documentsOf,
  feedItems,
  type ItemRow,
  type Items,
  isAbout,
  itemsHolding,
  itemsWithWords,
  newestAbout,
  newestFirst,
  readableItems,
  readsEveryItem,
  type StoredItem,
  storedItemsOf,
  wholeTextsOf,
  withheldItems,
} from './readable.ts';
export { addFeedRoutes } from './routes.ts';
export { addStaffReportRoutes } from './staff-reports.ts';
export {
  changeFeed,
  deleteItems,
  type ItemWriter,
  keepItems,
  markOrphaned,
  STORIES_LOCK,
  type Write,
  wipeDeletedItems,
  writeItems,
} from './store.ts';
export { countriesPass, endLapsedEvents, feedSearchPass, itemsAt, seqsBefore } from './upkeep.ts';
