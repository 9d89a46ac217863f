import { Refusal } from '#server/platform/refusal.ts';

export function noSuchDocument(collection: string, id: string): never {
  throw new Refusal('not-found', `There is no document "${id}" in ${collection}.`);
}
