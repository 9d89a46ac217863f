import { escapeUTF8 as escapeHtml } from 'entities';
import type { MailContent } from '#server/platform/mail.ts';
import { sentLink } from '#shared/sent-links.ts';
import { cut } from '#shared/text.ts';
import { headlineOf, linesOf, type Message, type Part, shorten } from '../message.ts';

const ENTRIES_SHOWN = 25;
const LINES_SHOWN = 10;
const BODY_STYLE = 'font:15px/1.5 system-ui,Arial,sans-serif;color:#111c2e;max-width:640px';
const DIMMED = 'color:#55637a';

const TO_AN_OWNER =
  'You get this because you are named as the owner of something that is watched. Those who keep the watchlist can change that.';

/** An owner who is mailed by address has no choices to make in the portal. */
export function emailOf(message: Message, portalUrl: string, isToAddress = false): MailContent {
  const { parts } = message;
  const headline = headlineOf(message);
  // Above the ceiling, an incident's title would only repeat the headline.
  const first = parts[0]?.alerts?.items.length === 0 ? undefined : parts[0]?.entries[0];
  const settings = { label: 'Choose what you get by email', url: sentLink(portalUrl, '/notifications') };
  return {
    subject: first ? `${headline}: ${cut(first.title, 80)}` : headline,
    text: [
      headline,
      ...parts.flatMap(paragraphsOf),
      isToAddress ? TO_AN_OWNER : `${settings.label}: ${settings.url}`,
    ].join('\n\n'),
    html: [
      `<!doctype html><html lang="en"><body style="${BODY_STYLE}">`,
      `<h1 style="font-size:18px">${escapeHtml(headline)}</h1>`,
      ...parts.flatMap(htmlOf),
      `<p style="font-size:13px;border-top:1px solid #dde3ec;padding-top:12px">${isToAddress ? TO_AN_OWNER : anchor(settings)}</p>`,
      '</body></html>',
    ].join('\n'),
  };
}

function paragraphsOf(part: Part): string[] {
  const { shown, rest } = shorten(part, ENTRIES_SHOWN);
  return [
    ...shown.map((entry) => {
      const ownLink = entry.url === part.link.url ? [] : [entry.url];
      return [entry.title, ...linesOf(entry, LINES_SHOWN), ...ownLink].join('\n');
    }),
    ...(rest ? [rest] : []),
    `${part.link.label}: ${part.link.url}`,
  ];
}

function htmlOf(part: Part): string[] {
  const { shown, rest } = shorten(part, ENTRIES_SHOWN);
  return [
    ...shown.map((entry) => {
      const heading = `<b>${anchor({ label: entry.title, url: entry.url })}</b>`;
      const lines = linesOf(entry, LINES_SHOWN).map((line) => escapeHtml(line));
      return `<p dir="auto">${heading}<br><span style="${DIMMED}">${lines.join('<br>')}</span></p>`;
    }),
    `<p>${escapeHtml(rest ?? '')} ${anchor(part.link)}</p>`,
  ];
}

function anchor({ label, url }: Part['link']): string {
  return `<a href="${escapeHtml(url)}" style="color:#1456a8">${escapeHtml(label)}</a>`;
}
