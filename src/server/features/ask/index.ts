export { busiestGroups, findVictims } from './look-ups/feeds.ts';
export { addMcpRoutes } from './mcp/routes.ts';
export { addAskRoutes, addModelRoutes } from './routes.ts';
