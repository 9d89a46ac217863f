export { markArticleAsHistory, noteArticleArrival } from './articles.ts';
export { composeBrief } from './compose.ts';
export { briefMail } from './mail.ts';
export { addBriefRoutes } from './routes.ts';
