import { expect, test } from 'vitest';
import { readModule } from './module.ts';
import { findBreaches } from './rules.ts';

function check(files: Record<string, string>) {
  const modules = Object.entries(files).map(([path, source]) => readModule(path, source));
  return findBreaches(modules, ['kysely', 'undici', 'zod']);
}

test.each([
  ['shared/a.ts', "import '#server/app.ts'", 'shared may not import server/app'],
  ['shared/a.ts', "import 'node:path'", 'runs in the browser'],
  ['server/app.ts', "import '#web/lib/a.ts'", 'server/app may not import web/lib'],
  ['web/lib/a.ts', "import type { A } from '#server/platform/a.ts'", 'may not import server/platform'],
  ['web/lib/a.ts', "type A = import('#server/platform/a.ts').A", 'may not import server/platform'],
  ['web/lib/a.ts', "export * from '../ui/a.tsx'", 'web/lib may not import web/ui'],
  ['web/ui/a.tsx', "export { a } from '../features/map/a.tsx'", 'web/ui may not import web/features'],
  ['web/features/map/a.tsx', "import('../../app/a.tsx')", 'web/features may not import web/app'],
  ['web/features/map/a.tsx', "import '../brand-new/a.tsx'", 'do not import each other'],
  ['web/features/map/a.tsx', "import { type A } from '#shared/api/a.ts'", 'only `import type`'],
  ['web/features/map/a.tsx', "import '../../../shared/a.ts'", 'write it as #shared/a.ts'],
  ['web/features/map/a.tsx', "window.fetch('/api')", 'only server/platform and web/lib make requests'],
  ['web/ui/a.tsx', "new EventSource('/api')", 'only server/platform and web/lib make requests'],
  ['web/features/map/a.tsx', 'const a = <form />', 'use <Form>'],
  ['web/features/map/a.tsx', 'useMutation({})', 'use useAction'],
  ['web/app/a.tsx', 'lazy(load)', 'use lazyPart'],
  ['server/platform/a.ts', "import '../features/feeds/index.ts'", 'may not import server/features'],
  ['server/features/feeds/a.ts', "import '../../app.ts'", 'may not import server/app'],
  ['server/features/feeds/a.ts', "import '../auth/store.ts'", 'index.ts is public'],
  ['cli/a.ts', "import '#server/features/auth/store.ts'", 'index.ts is public'],
  ['cli/a.ts', "import '#server/sources/rss.ts'", 'cli may not import server/sources'],
  ['cli/a.ts', 'process.env.PORT', 'only server/platform reads the environment'],
  ['cli/a.ts', 'const { env } = process', 'only server/platform reads the environment'],
  ['cli/a.ts', "import { env } from 'node:process'", 'only server/platform reaches'],
  ['server/features/feeds/a.ts', "import 'undici'", 'only server/platform reaches'],
  ['server/features/feeds/a.ts', "import 'node:dns/promises'", 'only server/platform reaches'],
  ['server/features/feeds/a.ts', 'fetch(url)', 'only server/platform and web/lib make requests'],
  ['server/sources/a.ts', "import '../platform/a.ts'", 'may not import server/platform'],
  ['server/sources/a.ts', "import 'kysely'", 'no database'],
  ['server/sources/a.ts', 'Date.now()', 'no clock'],
  ['server/sources/a.ts', 'new Date()', 'no clock'],
  ['server/app.ts', "import './testing/a.ts'", 'only tests may import test code'],
  ['server/app.ts', "import 'vitest'", 'only its `dependencies`'],
  ['server/elsewhere/a.ts', '', 'belongs to no layer'],
  ['server/features/ask/a.ts', "db.selectFrom('articles as a')", 'names the table articles'],
  ['server/features/ask/a.ts', "query.leftJoin('watches', 'a', 'b')", 'names the table watches'],
  ['server/features/ask/a.ts', "db.deleteFrom('alerts')", 'names the table alerts'],
  ['server/features/ask/a.ts', 'sql`select 1 from article_tags`', 'names the table article_tags'],
  ['server/features/ask/a.ts', "rowsContaining('feed_search', text)", 'names the table feed_search'],
  ['server/features/feeds/a.ts', "db.selectFrom(['sources', 'feed_items'])", 'feeds/readable.ts'],
])('%s may not hold: %s', (path, source, reason) => {
  expect(check({ [path]: source })).toEqual([expect.stringContaining(reason)]);
});

test.each([
  ['web/app/a.tsx', "import '../features/map/a.tsx'; import type { A } from '#shared/api/a.ts'"],
  ['web/lib/a.ts', "fetch('/api')"],
  ['web/ui/form.tsx', 'const a = <form />'],
  ['server/features/feeds/a.ts', "import '../auth/index.ts'; import './store.ts'; outbound.fetch(url)"],
  ['server/features/feeds/a.ts', "import type { IncomingHttpHeaders } from 'node:http'"],
  ['server/platform/a.ts', "import 'undici'; process.env.PORT"],
  ['server/sources/a.ts', 'new Date(text)'],
  ['server/features/articles/readable.ts', "db.selectFrom('articles')"],
  ['server/features/articles/a.ts', "db.updateTable('articles'); db.selectFrom('article_tags')"],
  ['cli/a.ts', "import '#server/app.ts'; import '#server/features/accounts/index.ts'"],
  ['server/sources/a.test.ts', "import '../app.ts'; process.env.PORT"],
  ['server/testing/a.ts', "import '../features/auth/store.ts'"],
])('%s may hold: %s', (path, source) => {
  expect(check({ [path]: source })).toEqual([]);
});

test('files may not form a cycle', () => {
  expect(check({ 'shared/a.ts': "import './b.ts'", 'shared/b.ts': "import './a.ts'" })).toEqual([
    'Files form a cycle: shared/a.ts → shared/b.ts → shared/a.ts',
  ]);
});

test('a cycle of types is a cycle too', () => {
  expect(
    check({ 'shared/a.ts': "import './b.ts'", 'shared/b.ts': "import type { A } from './a.ts'" }),
  ).toEqual(['Files form a cycle: shared/a.ts → shared/b.ts → shared/a.ts']);
});

test('features may not form a cycle, even where their files form none', () => {
  const breaches = check({
    'server/features/a/routes.ts': "import '../b/index.ts'",
    'server/features/b/routes.ts': "import type { A } from '../a/index.ts'",
  });
  expect(breaches).toEqual([
    'Features form a cycle: server/features/a → server/features/b → server/features/a',
  ]);
});
