export { feedCollection } from './collection.ts';
export { pushItems } from './push.ts';
export { addFeedRoutes } from './routes.ts';
export { findItems, type StoredItem, writeItem } from './store.ts';
