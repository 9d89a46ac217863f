export { checkWatch } from './check-watch.ts';
export { type Watchlist, watchCollection } from './collection.ts';
export {
  allWatches,
  changeWatchlist,
  findWatch,
  identityOf,
  markMatched,
  readWatchlist,
  type StoredWatch,
  storeWatch,
  watchlistVersion,
} from './store.ts';
