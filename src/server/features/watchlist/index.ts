export { watchCollection } from './collection.ts';
export { findByIdentity, watchKeysPass } from './doubles.ts';
export { importWatches } from './import/import-watches.ts';
export { addWatchImportRoutes } from './import/routes.ts';
export { maySeeWatchlist, readableWatches, WATCHLIST_TLP } from './readable.ts';
export {
  allWatches,
  changeWatchlist,
  findWatch,
  markMatched,
  readWatchlist,
  type StoredWatch,
  storeWatches,
  unmatchedMarks,
  WATCHLIST_LOCK,
  watchlistVersion,
} from './store.ts';
export { checkWatch, identityOf, isSameThing } from './stored-form.ts';
