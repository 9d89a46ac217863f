export { checkWatch } from './check-watch.ts';
export { removeWatch, type Watchlist, watchCollection } from './collection.ts';
export { findByIdentity, rematchDoubles, watchKeysPass } from './doubles.ts';
export { editableWatch } from './edits.ts';
export {
  identityOf,
  isSameThing,
  keywordKey,
  nameKey,
  productKey,
  sharesAlerts,
  supplierKey,
} from './identity.ts';
export {
  allWatches,
  changeWatchlist,
  findWatch,
  findWatches,
  markMatched,
  readWatchlist,
  type StoredWatch,
  storeWatches,
  unmatchedMarks,
  WATCHLIST_LOCK,
  watchlistVersion,
} from './store.ts';
