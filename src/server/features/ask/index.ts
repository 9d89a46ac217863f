export { busiestGroups, findVictims } from './look-ups/find.ts';
export { addMcpRoutes } from './mcp/routes.ts';
export { addAskRoutes } from './routes.ts';
