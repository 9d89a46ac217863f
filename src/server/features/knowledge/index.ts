export { type ActorNames, lookUpName } from './actor-names.ts';
export { articleDocument, itemDocument, mentionsInReport, type Part, reportDocument } from './documents.ts';
export { mentionKey } from './entries.ts';
export {
  actorFactsOf,
  actorsSharing,
  describeMentions,
  foundIn,
  groupsOfActor,
  mainNameOf,
  namesOfActor,
} from './facts.ts';
export { type Found, findActors, isOrdinaryWord, mentionsInText } from './find-mentions.ts';
export {
  indexArticle,
  indexExploited,
  indexItems,
  indexJobs,
  indexReport,
  indexWatches,
  loadWordLists,
} from './indexing.ts';
export { knownActors, mayBeMentionedActor } from './known-actors.ts';
export { COMPOUND, kindTag, mentionTag, stemOf, stemsIn } from './passages.ts';
export {
  articleMentions,
  articlesMentioning,
  type Entries,
  entityOf,
  entriesAt,
  entriesMentioning,
  keysOf,
  profilesOf,
  readableEntries,
} from './readable.ts';
export { rescanArticles } from './rescan.ts';
export { addMentionRoutes } from './routes.ts';
export { joinStories, nameOfStory, requireStory, restoreStories, splitStory } from './stories/arranging.ts';
export { formStories, storiesPass } from './stories/forming.ts';
export { marksOf, type StoredMark, UNMARKED, writeMark } from './stories/marks.ts';
export {
  asHeadlines,
  documentsFor,
  findStory,
  type Headline,
  headlinesOf,
  itemsOfStory,
  readableStories,
} from './stories/readable.ts';
export { mendStories } from './stories/store.ts';
export { leadOf } from './stories/terms.ts';
