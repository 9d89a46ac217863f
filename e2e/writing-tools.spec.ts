import { expectAccessible } from './support/accessibility.ts';
import { button, field } from './support/screen.ts';
import { expect, test } from './support/test.ts';

test('the toolbar formats the selection, and the keyboard undoes it', async ({ page }) => {
  await page.goto('/advisories/create');
  const context = field(page, 'Context');
  await context.pressSequentially('Patch now');
  await context.press('Control+Shift+ArrowLeft');
  await button(page, 'Bold').first().click();
  await expect(context).toHaveValue('Patch **now**');
  await page.keyboard.press('Control+z');
  await expect(context).toHaveValue('Patch now');
});

test('a pasted screenshot is attached and placed, and an oversized file is refused', async ({
  page,
  api,
}) => {
  await page.goto('/advisories/create');
  await field(page, 'Context').evaluate(async (area) => {
    const canvas = new OffscreenCanvas(8, 8);
    canvas.getContext('2d');
    const clipboardData = new DataTransfer();
    clipboardData.items.add(new File([await canvas.convertToBlob()], 'shot.png'));
    area.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }));
  });
  await expect(field(page, 'Context')).toHaveValue(/^!\[shot\.png\]\(attachment:[\w-]+\)\s*$/);

  await page
    .getByRole('group', { name: 'Attachments' })
    .locator('input')
    .evaluate(
      (input: HTMLInputElement, size) => {
        const picked = new DataTransfer();
        picked.items.add(new File([new Uint8Array(size)], 'dump.bin'));
        input.files = picked.files;
        input.dispatchEvent(new Event('change', { bubbles: true }));
      },
      20 * 2 ** 20 + 1,
    );
  await expect(page.getByRole('alert')).toContainText('dump.bin was not attached. It is larger than 20 MB.');
  await button(page, 'Save (Draft)').click();
  await expect(page).toHaveURL('/advisories');
  expect(await api.list('advisoryArticles')).toMatchObject([
    { attachments: [{ name: 'shot.png', type: 'image/png' }] },
  ]);
});

test('a news item fills in a form, which takes a marking and countries', async ({ page, api }) => {
  const item = { title: 'Ports & canals', link: 'https://news.example/1' };
  await api.seed('geo_news', [item]);
  await page.goto('/news');
  await button(page, 'Write about this').click();
  await page.getByRole('menuitem', { name: 'Geo-Political: Other' }).click();
  await expect(field(page, 'Title')).toHaveValue(item.title);
  await page.getByLabel('TLP Marking').selectOption('TLP:RED');
  await page.getByRole('combobox', { name: 'Countries' }).fill('Ivory');
  await page.getByRole('option', { name: /Ivoire|Ivory/ }).click();
  await page.getByLabel('Event Date').fill('2031-02-03');
  await expectAccessible(page);
  await button(page, 'Save (Draft)').click();
  await expect(page).toHaveURL('/geo-political/other');
  expect(await api.list('geoArticles')).toMatchObject([
    {
      tlp: 'RED',
      countries: ['CI'],
      eventDate: '2031-02-03',
      references: [{ title: item.title, url: item.link }],
    },
  ]);
});

test('Upcoming Events begins with the next 30 days, soonest first', async ({ page, api }) => {
  await page.clock.setFixedTime('2031-01-15T12:00');
  const dates = { Today: '2031-01-15', Past: '2031-01-14', Last: '2031-02-14', Beyond: '2031-02-15' };
  for (const [title, eventDate] of Object.entries(dates)) {
    await api.create('geoArticles', {
      title,
      eventDate,
      subSection: 'upcoming-events',
      draft: false,
      tags: ['Law Sector'],
    });
  }
  await page.goto('/geo-political/upcoming-events');
  await expect(page.getByRole('region', { name: 'Next 30 Days' }).getByRole('link')).toHaveText([
    'Today',
    'Last',
  ]);
});

test('a file chosen from the toolbar is listed, and leaves the text alone unless it is an image', async ({
  page,
}) => {
  await page.goto('/advisories/create');
  await field(page, 'Context').fill('See the log');
  const chooser = page.waitForEvent('filechooser');
  await button(page, 'Insert an image or file').first().click();
  await (await chooser).setFiles({
    name: 'log.png',
    mimeType: 'image/png',
    buffer: Buffer.from('Plain text'),
  });
  await expect(page.getByRole('group', { name: 'Attachments' }).getByRole('link')).toHaveText(['log.png']);
  await expect(field(page, 'Context')).toHaveValue('See the log');
});

test('references are added and removed by keyboard', async ({ page }) => {
  await page.goto('/advisories/create');
  await page.locator('summary').press('Enter');
  await button(page, 'Add a reference').press('Enter');
  await expect(field(page, 'Reference 1 name')).toBeFocused();
  await button(page, 'Remove Reference 1').press('Enter');
  await expect(button(page, 'Add a reference')).toBeFocused();
});

test('a slash does not take the focus out of a dialog', async ({ page }) => {
  await page.goto('/advisories/create');
  await field(page, 'Title').fill('Unsaved');
  await button(page, 'Back to Advisories').click();
  await expect(button(page, 'Cancel')).toBeFocused();
  await page.keyboard.press('/');
  await expect(button(page, 'Cancel')).toBeFocused();
});
