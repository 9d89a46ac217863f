import { startPortal, type TestPortal } from './portal.ts';

type Body = Awaited<ReturnType<TestPortal['admin']['get']>>['body'];

interface ImportingPortal extends TestPortal {
  /** Imports a workbook, or the lines of a text. `path` is a list's name, and may have a query. */
  send(path: string, ...lines: string[] | [Uint8Array]): Promise<Body>;
  stored(collection: string): Promise<Body>;
}

export async function startImporting(): Promise<ImportingPortal> {
  const portal = await startPortal();
  const { admin } = portal;
  return {
    ...portal,
    send: async (path, ...lines) =>
      (await admin.post(`/api/import/${path}`, lines[0] instanceof Uint8Array ? lines[0] : lines.join('\n')))
        .body,
    stored: async (collection) => (await admin.get(`/api/collections/${collection}?limit=1000`)).body.items,
  };
}
