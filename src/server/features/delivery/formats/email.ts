import { escapeUTF8 as escapeHtml } from 'entities';
import type { MailContent } from '#server/platform/mail.ts';
import { sentLink } from '#shared/sent-links.ts';
import { cut } from '#shared/text.ts';
import { headlineOf, type Message, type Part, shorten } from '../message.ts';

const ENTRIES_SHOWN = 25;
const BODY_STYLE = 'font:15px/1.5 system-ui,Arial,sans-serif;color:#111c2e;max-width:640px';
const DIMMED = 'color:#55637a';

export function emailOf(message: Message, portalUrl: string): MailContent {
  const { parts } = message;
  const headline = headlineOf(message);
  const first = parts[0]?.entries[0];
  const settings = { label: 'Choose what you get by email', url: sentLink(portalUrl, '/notifications') };
  return {
    subject: first ? `${headline}: ${cut(first.title, 80)}` : headline,
    text: [headline, ...parts.flatMap(paragraphsOf), `${settings.label}: ${settings.url}`].join('\n\n'),
    html: [
      `<!doctype html><html lang="en"><body style="${BODY_STYLE}">`,
      `<h1 style="font-size:18px">${escapeHtml(headline)}</h1>`,
      ...parts.flatMap(htmlOf),
      `<p style="font-size:13px;border-top:1px solid #dde3ec;padding-top:12px">${anchor(settings)}</p>`,
      '</body></html>',
    ].join('\n'),
  };
}

function paragraphsOf(part: Part): string[] {
  const { shown, rest } = shorten(part, ENTRIES_SHOWN);
  return [
    ...shown.map(({ title, detail, url }) => `${title}\n${detail}\n${url}`),
    ...(rest ? [rest] : []),
    `${part.link.label}: ${part.link.url}`,
  ];
}

function htmlOf(part: Part): string[] {
  const { shown, rest } = shorten(part, ENTRIES_SHOWN);
  return [
    ...shown.map(({ title, detail, url }) => {
      const heading = `<b>${anchor({ label: title, url })}</b>`;
      return `<p dir="auto">${heading}<br><span style="${DIMMED}">${escapeHtml(detail)}</span></p>`;
    }),
    `<p>${escapeHtml(rest ?? '')} ${anchor(part.link)}</p>`,
  ];
}

function anchor({ label, url }: Part['link']): string {
  return `<a href="${escapeHtml(url)}" style="color:#1456a8">${escapeHtml(label)}</a>`;
}
