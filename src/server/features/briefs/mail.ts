import { escapeUTF8 as escapeHtml } from 'entities';
import type { Db } from '#server/platform/database/engine.ts';
import type { BriefLine, BriefSection } from '#shared/api/briefs.ts';
import { oneLine, titleCase } from '#shared/text.ts';
import { writtenDate, writtenDay, writtenUtc } from '#shared/written-dates.ts';
import { type BriefRequest, composeBrief } from './compose.ts';
import { lastDayOf } from './span.ts';

interface MailRequest extends BriefRequest {
  portalUrl: string;
  productName: string;
}

/** What both forms of the mail say of one item. */
interface Entry {
  title: string;
  detail: string;
  url: string | null;
}

export async function briefMail(
  db: Db,
  { portalUrl, productName, ...request }: MailRequest,
): Promise<{ subject: string; text: string; html: string }> {
  const brief = await composeBrief(db, request);
  const portal = portalUrl.replace(/\/+$/, '');
  const subject = oneLine(`[TLP:${brief.tlp}] ${productName} Daily Brief, ${writtenDay(lastDayOf(brief))}`);
  // The mail's span may cross midnight, so only the week that ends with it is sure to hold all of it.
  const week = `/brief?period=week&date=${lastDayOf(brief)}`;
  const parts = brief.sections
    .filter(({ total }) => total > 0)
    .map((section) => ({
      title: section.title,
      entries: entriesOf(section, portal, section.address ?? week),
    }));
  const covered = `From ${writtenDate(brief.from)} to ${writtenUtc(brief.to)}.`;
  const opening = parts.length > 0 ? covered : `${covered} There is nothing to report.`;
  const closing = { title: 'Open the brief', detail: '', url: `${portal}/brief` };

  const text = [
    subject,
    opening,
    ...parts.map(({ title, entries }) => [title.toUpperCase(), ...entries.map(asText)].join('\n')),
    `${closing.title}: ${closing.url}\n`,
  ].join('\n\n');

  const html = [
    '<!doctype html><html lang="en"><body style="max-width:680px;font:14px/1.45 system-ui,sans-serif">',
    `<h1 style="font-size:20px">${escapeHtml(subject)}</h1><p>${escapeHtml(opening)}</p>`,
    ...parts.flatMap(({ title, entries }) => [
      `<h2 style="font-size:16px">${escapeHtml(title)}</h2><ul>`,
      ...entries.map((entry) => `<li style="margin-bottom:8px">${asHtml(entry)}</li>`),
      '</ul>',
    ]),
    `<p>${asHtml(closing)}</p></body></html>`,
  ].join('\n');

  return { subject, text, html };
}

function entriesOf({ lines, total, withheld }: BriefSection, portal: string, rest: string): Entry[] {
  const entries = lines.map((line) => entryOf(line, portal));
  const url = portal + rest;
  const more = total - withheld - lines.length;
  if (more > 0) entries.push({ title: `${more} more in the portal`, detail: '', url });
  if (withheld > 0) entries.push({ title: `${withheld} to be read only in the portal`, detail: '', url });
  return entries;
}

function entryOf({ title, detail, level, address, link }: BriefLine, portal: string): Entry {
  return {
    title: oneLine(level ? `${titleCase(level)}: ${title}` : title),
    detail: oneLine(detail),
    url: address ? portal + address : (link ?? null),
  };
}

function asText({ title, detail, url }: Entry): string {
  return `- ${[title, detail, url].filter(Boolean).join('\n  ')}`;
}

function asHtml({ title, detail, url }: Entry): string {
  const heading = url ? `<a href="${escapeHtml(url)}">${escapeHtml(title)}</a>` : escapeHtml(title);
  return detail ? `${heading}<br>${escapeHtml(detail)}` : heading;
}
