export { actorOverview } from './actors.ts';
export { findAlerts, maySeeAlerts } from './alerts.ts';
export { findArticles, findFurther, newestArticles, readArticle, respell } from './articles.ts';
export { changesSince } from './changes.ts';
export { countryOverview } from './countries.ts';
export { cveOverview } from './cves.ts';
export { busiestGroups, type FoundItem, findEvents, findNews, findVictims } from './feeds.ts';
export { DEFAULT_ITEMS, MOST_ITEMS, type Reader } from './reader.ts';
