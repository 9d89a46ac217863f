import { strFromU8, unzipSync } from 'fflate';
import mammoth from 'mammoth';
import { expect, test } from 'vitest';
import { exampleIssue } from '#server/testing/example-issue.ts';
import { startPortal } from '#server/testing/portal.ts';
import { writeDocx } from './docx.ts';

const LIST = '/api/mailing-list';
const PUBLISHER = { productName: 'Watchfloor', isExample: false };

test('admins keep the list, writers see it, and each change is audited', async () => {
  const { admin, user } = await startPortal();
  const [writer, reader] = [await user(), await user('reader@example.com', 'reader')];
  await admin.post(LIST, { emails: [' Chair@Board.example ', 'chair@board.example', 'reader@example.com'] });
  await admin.post(LIST, { emails: ['chair@board.example'] });
  const { items } = (await writer.get(LIST)).body;
  expect(items).toMatchObject([
    { email: 'chair@board.example', account: 'none' },
    { email: 'reader@example.com', account: 'active' },
  ]);

  const refused = [
    await reader.get(LIST),
    await writer.post(LIST, { emails: ['me@example.org'] }),
    await writer.delete(`${LIST}/${items[0].id}`),
  ];
  expect(refused.map(({ status }) => status)).toEqual([403, 403, 403]);

  await admin.delete(`${LIST}/${items[0].id}`);
  expect((await admin.delete(`${LIST}/${items[0].id}`)).status).toBe(204);
  const entries = (await admin.get('/api/audit?q=mailing list')).body.items;
  expect(entries.map(({ action, target }) => `${action.split(' ')[0]} ${target}`).sort()).toEqual([
    'Added chair@board.example',
    'Added reader@example.com',
    'Removed chair@board.example',
  ]);
});

test('one wrong address, or one too many, adds none and says why', async () => {
  const { admin } = await startPortal();
  const wrong = await admin.post(LIST, { emails: ['ann@example.com', 'bo@example'] });
  expect(wrong.body.error.message).toContain('“bo@example” is not one');
  await admin.post(LIST, { emails: Array.from({ length: 199 }, (_, index) => `p${index}@example.com`) });
  const over = await admin.post(LIST, { emails: ['ann@example.com', 'bo@example.com'] });
  expect(over.body.error.message).toContain('at most 200');
  expect((await admin.get(LIST)).body.total).toBe(199);
});

test("a reader downloads the issues within the readers' ceiling, and that is audited", async () => {
  const { admin, db, user } = await startPortal();
  for (const [number, tlp] of [
    [1, 'AMBER'],
    [2, 'AMBER+STRICT'],
  ]) {
    const data = JSON.stringify({ ...exampleIssue(1), number, tlp });
    await db.insertInto('brief_issues').values({ number, tlp, id: tlp, issuerId: 'someone', data }).execute();
  }
  const reader = await user('reader@example.com', 'reader');
  const { headers } = await reader.get('/api/briefs/1/export');
  expect(headers.get('content-type')).toBe(
    'application/vnd.openxmlformats-officedocument.wordprocessingml.document',
  );
  expect(headers.get('content-disposition')).toContain('brief-1-TLP-AMBER.docx');
  expect((await reader.get('/api/briefs/2/export')).status).toBe(404);
  expect((await admin.get('/api/audit?q=Exported a brief')).body.items).toMatchObject([
    { who: 'reader@example.com', target: 'Brief No. 1; as DOCX' },
  ]);
});

test('the Word file has every text, real headings and lists, and its marking on each page', async () => {
  const issue = exampleIssue();
  const buffer = await writeDocx(issue, PUBLISHER);
  const { value: html } = await mammoth.convertToHtml({ buffer });
  const lines = issue.sections.flatMap((section) => section.lines);
  for (const text of [
    issue.title,
    ...lines.flatMap(({ title, detail, comment }) => [title, detail, comment]),
  ]) {
    expect(html).toContain(text.replace(/ +/g, ' '));
  }
  expect([...html.matchAll(/<h1>(.*?)<\/h1>/g)].map(([, heading]) => heading)).toEqual([
    'Key judgements',
    'What we did',
    'Trends, week by week',
    ...issue.sections.map(({ title }) => title),
  ]);
  expect(html).toMatch(/<ol>(<li>[^<]*Judgement\d<\/li>){5}<\/ol>/);
  expect(html).toContain('href="https://news.example/0"');

  const parts = unzipSync(buffer);
  for (const part of ['header1', 'footer1'])
    expect(strFromU8(parts[`word/${part}.xml`])).toContain('TLP:AMBER');
  // The first chart's counts are 3, 1, 6, 4, 2, 0, 5 and 3.
  const heights = [...strFromU8(parts['word/document.xml']).matchAll(/w:line="(\d+)" w:lineRule="exact"/g)];
  expect(heights.slice(0, 7).map(([, height]) => Math.round((6 * height) / heights[2][1]))).toEqual([
    3, 1, 6, 4, 2, 5, 3,
  ]);
});

test('outside text stays text in the Word file, which holds nothing that XML forbids', async () => {
  const title = 'Żółć 港口 </w:t> & \0\u000b\uffff\ud800';
  const line = { id: 'one', title, detail: title, comment: title, link: 'file:///share/report' };
  const sections = [{ id: 'cyber', title: 'Cyber threats', lines: [line] }];
  const issue = { ...exampleIssue(), title, issuedBy: title, judgements: [], trends: [], sections };
  const buffer = await writeDocx(issue, PUBLISHER);
  expect((await mammoth.extractRawText({ buffer })).value.match(/Żółć 港口 <\/w:t> &/g)).toHaveLength(5);
  const xml = Object.values(unzipSync(buffer)).map((part) => strFromU8(part));
  expect(xml.join('')).not.toMatch(/[\0\v\uffff]|file:/);
});
