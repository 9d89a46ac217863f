import { expect, test } from 'vitest';
import { eventRow } from '#server/sources/fixtures/gdelt-rows.ts';
import { startPortal } from '#server/testing/portal.ts';
import { addSource } from '#server/testing/sources.ts';
import { startUpstream } from '#server/testing/upstream.ts';

const fileOf = (time) => `/20250114${time}00.export.CSV.zip`;

async function withGdelt() {
  const [{ admin }, upstream] = [await startPortal(), await startUpstream()];
  const list = (time) =>
    upstream.serve('/lastupdate.txt', (request, response) => {
      if (request.headers['if-none-match'] === time) return response.writeHead(304).end();
      response
        .writeHead(200, { etag: time })
        .end(`10 abc http://data.gdeltproject.org/gdeltv2${fileOf(time)}\n`);
    });
  const downloads = [];
  const publish = (time, town) =>
    upstream.serve(fileOf(time), (_request, response) => {
      downloads.push(time);
      response.end(
        eventRow({
          52: `${town}, France`,
          56: `4${downloads.length}`,
          60: `https://news.example/${town}-protest-blocks-the-port`,
        }),
      );
    });
  const url = list('1015');
  return { admin, upstream, url, list, publish, downloads, source: await addSource(admin, 'gdelt', url) };
}

test('a file that is listed before it exists is collected when it comes, and only once', async () => {
  const { list, publish, downloads, source } = await withGdelt();
  publish('0815', 'Lyon');
  expect(await source.run()).toMatchObject({ status: 'ok', added: 1, warnings: [] });

  publish('1000', 'Nantes');
  expect(await source.run()).toMatchObject({ added: 1, warnings: [] });

  list('1115');
  publish('1015', 'Lille');
  expect(await source.run()).toMatchObject({ added: 1, warnings: [] });
  expect(await source.run()).toMatchObject({ status: 'unchanged', warnings: [] });
  expect(downloads).toEqual(['0815', '1000', '1015']);
});

test('a list none of whose files exists is a warning, and another error fails the run', async () => {
  const { upstream, source } = await withGdelt();
  expect(await source.run()).toMatchObject({
    error: null,
    warnings: ['None of the listed files is there yet.'],
  });

  upstream.serve(fileOf('1015'), (_request, response) => response.writeHead(403).end('Blocked here'));
  expect(await source.run()).toMatchObject({
    status: 'failed',
    error: expect.stringContaining('"Blocked here"'),
  });
});

test('a preview passes over the files that are not there yet', async () => {
  const { admin, url, publish } = await withGdelt();
  publish('1000', 'Lyon');
  const { body } = await admin.post('/api/sources/preview', { kind: 'gdelt', url });
  expect(body).toMatchObject({ total: 1, warnings: [] });
});
