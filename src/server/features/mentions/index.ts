export { actorFactsOf, groupsOfActor, namesOfActor } from './actor-facts.ts';
export { describeMentions } from './describe.ts';
export { findActors } from './find-actors.ts';
export type { Found } from './find-mentions.ts';
export { knownActors } from './known-actors.ts';
export { rescanArticles } from './rescan.ts';
export { addMentionRoutes } from './routes.ts';
export { scanAhead, scanSavedArticle } from './scan.ts';
export { articlesMentioning, mentionKey } from './store.ts';
