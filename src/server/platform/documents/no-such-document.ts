import { Refusal } from '../refusal.ts';

const NOUNS = new Map([
  ['advisoryArticles', 'article'],
  ['threatActorArticles', 'article'],
  ['geoArticles', 'article'],
  ['attachments', 'attachment'],
  ['scraped_events', 'event'],
  ['alerts', 'alert'],
  ['sites', 'site'],
  ['trips', 'trip'],
  ['suppliers', 'supplier'],
  ['products', 'product'],
  ['countries', 'watched country'],
  ['keywords', 'keyword'],
]);

/** People read the message, usually because a colleague has deleted the thing. Programs get the id beside it. */
export function noSuchDocument(collection: string, id: string): never {
  const noun = NOUNS.get(collection) ?? 'item';
  throw new Refusal('not-found', `That ${noun} no longer exists, or never did.`, { id });
}
