import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { SMTPServer } from 'smtp-server';
import { issueOf } from '#shared/brief-draft.ts';
import { ISSUE_LIMITS } from '#shared/brief-issues.ts';
import { exampleIssue } from '../src/server/testing/example-issue.ts';
import { expectAccessible } from './support/accessibility.ts';
import { connect } from './support/api.ts';
import { button, content, field, logIn, rows, text } from './support/screen.ts';
import { expect, test } from './support/test.ts';

test.use({ ownServer: {} });
// They print several times, or wait for the outbox.
test.slow();

const sheet = (page) => content(page).getByRole('article');
const notes = (page) => page.getByRole('status', { name: 'Before you issue it' });
const write = (api, changes) => api.call('PATCH', '/api/brief-draft', { formId: 'test', changes });

/** Gives the draft these lines, in their words, and no suggestions. */
async function fill(api, lines, texts = {}) {
  await api.call('POST', '/api/brief-draft/suggestions', { isFirst: true });
  for (const index of lines.keys()) {
    await api.call('POST', '/api/brief-draft/lines', {
      kind: 'entity',
      type: 'cve',
      value: `CVE-2031-${1000 + index}`,
    });
  }
  const added = (await api.call('GET', '/api/brief-draft')).lines;
  const words = lines.flatMap(({ title, detail, comment }, index) => [
    [`wording:${added[index].id}`, { title, detail }],
    [`comment:${added[index].id}`, comment],
  ]);
  await write(api, { judgements: 'Risk is steady.', ...texts, ...Object.fromEntries(words) });
}

async function issue(api) {
  const draft = await api.call('GET', '/api/brief-draft');
  await api.call('POST', '/api/briefs', issueOf(draft, draft.texts));
}

async function printed(page, format) {
  const input = await page.pdf({ format });
  const { stdout, error } = spawnSync('pdftotext', ['-', '-'], { input, encoding: 'utf8' });
  test.skip(error !== undefined, 'Reading the printed pages needs pdftotext, from poppler-utils.');
  return stdout.split('\f').slice(0, -1);
}

test('the fullest issue prints on two pages, and a shorter one in larger type', async ({ page, api }) => {
  await fill(api, []);
  await issue(api);
  // Figures and trends this full would take eight weeks of data.
  let shown = exampleIssue();
  await page.route('**/api/briefs/1', (route) => route.fulfill({ json: shown }));
  await page.goto('/briefs/1');
  await expect(sheet(page)).toContainText('Comment11');
  await expectAccessible(page);
  for (const format of ['A4', 'Letter']) {
    const pages = await printed(page, format);
    expect(pages, format).toHaveLength(2);
    expect(pages[0]).toMatch(/Judgement4.*Incidents handled.*Ransomware claims.*Page 1 of 2/s);
    expect(pages[1]).toMatch(/Brief No\. 1.*Comment11/s);
    expect(pages[1].match(/TLP:AMBER/g)).toHaveLength(2);
    expect(pages.join()).not.toMatch(/Word file|Log Out/);
  }

  await page.setViewportSize({ width: 390, height: 844 });
  await page.emulateMedia({ colorScheme: 'dark' });
  await expect(page.locator('html')).toHaveCSS('color-scheme', 'dark');
  await expectAccessible(page);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(390);

  shown = exampleIssue(6, 0.6);
  await page.reload();
  await page.emulateMedia({ media: 'print' });
  await expect(sheet(page)).toHaveCSS('font-size', /^13\.33/);
  expect(await printed(page, 'Letter')).toHaveLength(2);
});

test('a draft says when it will be longer than two pages', async ({ page, api }) => {
  const wide = (length) => 'W'.repeat(length);
  const line = { title: wide(ISSUE_LIMITS.lineTitle), detail: wide(ISSUE_LIMITS.lineDetail), comment: '' };
  await fill(api, [line]);
  await page.goto('/briefs/draft');
  await expect(notes(page)).toHaveText(/It fits on 1 page.*Nobody is on the mailing list/);
  await expect(sheet(page)).toContainText('Draft: not issued');

  const judgements = Array(ISSUE_LIMITS.judgements).fill(wide(190)).join('\n');
  await fill(api, Array(ISSUE_LIMITS.lines).fill({ ...line, comment: wide(ISSUE_LIMITS.comment) }), {
    judgements,
  });
  await page.reload();
  await expect(notes(page)).toContainText('It may print on 3 pages.');
  await expectAccessible(page);
  await issue(api);
  await page.goto('/briefs/1');
  await expect(sheet(page)).toBeVisible();
  expect(await printed(page, 'Letter')).toHaveLength(3);
});

test('an admin keeps the list, and an issue is mailed to it and downloaded', async ({
  page,
  startServer,
  problems,
}) => {
  problems.allow(/status of 40[04]/);
  const recipients: string[] = [];
  const mailbox = new SMTPServer({
    disabledCommands: ['STARTTLS', 'AUTH'],
    disableReverseLookup: true,
    closeTimeout: 100,
    onData(stream, { envelope }, done) {
      recipients.push(...envelope.rcptTo.map(({ address }) => address));
      stream.resume().on('end', done);
    },
  });
  const listener = mailbox.listen(0, '127.0.0.1').unref();
  await once(listener, 'listening');
  const { url } = await startServer({
    settings: { SMTP_URL: `smtp://127.0.0.1:${(listener.address() as AddressInfo).port}` },
  });
  const api = await connect(url);
  await api.ensureSession();
  await page.goto(`${url}/briefs/mailing-list?via=message`);
  await logIn(page);

  await field(page, 'Addresses').fill('Chair <chair@board.example>; audit@board');
  await button(page, 'Add to the list').click();
  await expect(text(page, 'Addresses must be email addresses, and “audit@board” is not one.')).toBeVisible();
  await field(page, 'Addresses').fill('Chair <chair@board.example>; audit@board.example\nleft@board.example');
  await button(page, 'Add to the list').click();
  await button(page, 'Remove left@board.example').click();
  await expect(rows(page)).toHaveText([/audit@board.example.*No account/, /chair@board.example/]);
  await expectAccessible(page);

  await fill(api, []);
  await page.goto(`${url}/briefs/draft`);
  await expect(page.getByRole('navigation', { name: 'Briefs' })).toContainText('Mailing list');
  await expect(notes(page)).toContainText('so the 2 people on the mailing list will get only a notice');
  await issue(api);
  await page.goto(`${url}/briefs/1`);
  await button(page, 'Mail').click();
  await expect(rows(page)).toHaveText([/only a notice/, /only a notice/], { timeout: 30_000 });
  await expectAccessible(page);

  await api.call('PATCH', '/api/channels/email', { ceiling: 'AMBER' });
  await page.reload();
  await button(page, 'Mail').click();
  await button(page, 'Send to the 2 without it').click();
  await expect(rows(page)).toHaveText([/Accepted.*in full/, /Accepted.*in full/], { timeout: 30_000 });
  expect(recipients).toHaveLength(4);
  await button(page, 'Close').click();

  const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Word file').click()]);
  expect(download.suggestedFilename()).toBe('brief-1-TLP-AMBER.docx');
  await page.goto(`${url}/briefs/2`);
  await expect(content(page)).toContainText('There is no such issue for you to read.');
  await api.dispose();
  mailbox.close();
});
