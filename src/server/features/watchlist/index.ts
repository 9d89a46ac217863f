export { checkWatch } from './check-watch.ts';
export { type Watchlist, watchCollection } from './collection.ts';
export { editableWatch } from './edits.ts';
export {
  allWatches,
  changeWatchlist,
  findWatch,
  findWatches,
  identityOf,
  markMatched,
  readWatchlist,
  type StoredWatch,
  storeWatches,
  unmatchedMarks,
  WATCHLIST_LOCK,
  watchlistVersion,
} from './store.ts';
