import { expect, test } from 'vitest';
import { ADMIN_EMAIL, PASSWORD, startPortal } from './testing/portal.ts';

/** The catch-alls, the routes that only refuse, and TAXII's without their last slash. */
const UNDESCRIBED = [
  /^HEAD /,
  /\*$/,
  / \/api\/collections\/:name$/,
  /^(POST|PUT|PATCH|DELETE) \/api\/collections\/users/,
  /^(GET|DELETE) \/mcp$/,
  /^GET \/taxii2(.*[^/])?$/,
];

/** The public interface, which must keep working in later releases. Every other route is internal. */
const PUBLIC = [
  /^\/api\/shared-indicators$/,
  /^\/(healthz|metrics|mcp|\.well-known\/jwks\.json)$/,
  /^\/api\/(openapi\.json|search|ask|stories|look-up|entities\/:type\/:value|feeds\/\w+\/export)$/,
  /^\/api\/auth\/(sign-in\/(email|second-factor)|sign-out)$/,
  /^\/api\/(collections|attachments|import|intake|export|tokens|audit|advice|countries|people|restricted|events\/reports)(\/|$)/,
  /^\/api\/sources(?!\/kinds)/,
  /^\/api\/settings/,
  /^\/api\/vulnerabilities/,
  /^\/api\/incidents(\/:id)?$/,
  /^\/(taxii2\/|misp\/|api\/indicators$)/,
  /^\/api\/(alerts\/:id\/exclusions|exclusions|products\/preview)(\/|$)/,
];

async function described() {
  const portal = await startPortal();
  const { body: description } = await portal.admin.get('/api/openapi.json');
  const operations = Object.entries(description.paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => {
      const url = path.replace(/\{(\w+)\}/g, ':$1');
      return { ...operation, url, name: `${method.toUpperCase()} ${url}` };
    }),
  );
  const namesWhere = (isWanted) => operations.filter(isWanted).map(({ name }) => name);
  return { ...portal, description, operations, namesWhere };
}

test('every route is described, with a summary, a success and the shape of its errors', async () => {
  const { app, description, operations, namesWhere } = await described();
  const routes = app.routes
    .map(({ method, url }) => `${method} ${url}`)
    .filter((name) => !UNDESCRIBED.some((pattern) => pattern.test(name)));

  expect(operations.map(({ name }) => name).sort()).toEqual(routes.sort());
  expect(namesWhere(({ summary }) => !summary)).toEqual([]);
  expect(namesWhere(({ responses }) => !Object.keys(responses).some((status) => status[0] === '2'))).toEqual(
    [],
  );
  expect(description.paths['/api/collections/sites/{id}'].delete.responses[204]).toEqual({
    description: 'Done',
  });

  const fieldsOf = ({ responses }) =>
    String(responses.default.content['application/json'].schema.properties.error.required);
  const isOurs = ({ url }) => !url.startsWith('/taxii2/');
  expect(namesWhere((operation) => isOurs(operation) && fieldsOf(operation) !== 'code,message')).toEqual([]);
  const { content } = description.paths['/taxii2/'].get.responses.default;
  expect(content['application/taxii+json;version=2.1'].schema.required).toContain('http_status');
});

test("sign-in's errors are described in their own shape", async () => {
  const { description, visitor } = await described();
  const { body } = await visitor.signIn(ADMIN_EMAIL, 'not the password');
  const { responses } = description.paths['/api/auth/sign-in/email'].post;
  expect(Object.keys(body)).toEqual(responses[401].content['application/json'].schema.required);
});

test('a route is either in the public interface or tagged internal', async () => {
  const { namesWhere } = await described();
  const isPublic = (url) => PUBLIC.some((pattern) => pattern.test(url));
  expect(namesWhere(({ url, tags = [] }) => isPublic(url) === tags.includes('internal'))).toEqual([]);
});

test('each route names the credentials that it takes', async () => {
  const { description, operations, visitor } = await described();
  const { cookie, bearer } = description.components.securitySchemes;
  const { headers } = await visitor.signIn(ADMIN_EMAIL, PASSWORD);
  expect(headers.getSetCookie().map((header) => header.split('=')[0])).toContain(cookie.name);
  expect(bearer).toMatchObject({ type: 'http', scheme: 'bearer' });

  const schemes = operations.map(({ name, security }) => [name, security.flatMap(Object.keys)]);
  expect(Object.fromEntries(schemes)).toMatchObject({
    'GET /healthz': [],
    'POST /api/auth/sign-in/email': [],
    'GET /api/search': ['cookie', 'bearer'],
    'GET /api/settings/retention': ['cookie'],
    'POST /mcp': ['bearer'],
    'GET /taxii2/': ['cookie', 'bearer', 'basic'],
  });
});
