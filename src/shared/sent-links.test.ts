import { expect, test } from 'vitest';
import { readLink, sentLink } from './sent-links.ts';

const PORTAL = 'https://portal.example';

test.each([
  '/brief',
  '/brief?period=week&date=2031-03-04',
  '/advisories/view/a%2Fb#risk',
  '/alerts',
  '/alerts?alert=a1',
])('a sent link to %s is recognised, and leads there', (page) => {
  const link = sentLink(`${PORTAL}/`, page);
  expect(readLink(link.slice(PORTAL.length))).toEqual({ page, isSent: true });
});

test("an alert's link stays as webhooks have always had it", () => {
  expect(sentLink(PORTAL, '/alerts?alert=a1')).toBe(`${PORTAL}/alerts?alert=a1`);
});

test.each(['/news', '/alerts', '/search?q=via%3Dmessage', '/news?via=friend'])('%s was not sent', (page) => {
  expect(readLink(page)).toEqual({ page, isSent: false });
});

test.each([
  '//elsewhere.example/',
  '/\\elsewhere.example/',
  '/.//elsewhere.example/',
  '/\t/elsewhere.example',
])('%j stays on the portal', (path) => {
  expect(new URL(readLink(`${path}?via=message`).page, PORTAL).origin).toBe(PORTAL);
});
