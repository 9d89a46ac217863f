export { busiestGroups, findVictims } from './look-ups/feeds.ts';
export { addMcpRoutes } from './mcp/routes.ts';
export { addModelRoutes } from './model/routes.ts';
export { addAskRoutes } from './routes.ts';
