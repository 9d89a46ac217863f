import { ARTICLE_COLLECTIONS } from './articles/kinds.ts';
import { FEED_COLLECTIONS } from './feeds/kinds.ts';

/** The collections that can be moved in from a Firebase portal. */
export const FIRESTORE_COLLECTIONS = [...ARTICLE_COLLECTIONS, ...FEED_COLLECTIONS, 'users'] as const;
export type FirestoreCollection = (typeof FIRESTORE_COLLECTIONS)[number];

export function isFirestoreCollection(name: string): name is FirestoreCollection {
  return FIRESTORE_COLLECTIONS.some((known) => known === name);
}
