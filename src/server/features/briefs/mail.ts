import { escapeUTF8 as escapeHtml } from 'entities';
import { readProductName } from '#server/platform/database/admin-settings.ts';
import type { Platform } from '#server/platform/platform.ts';
import type { Reader } from '#server/platform/reader.ts';
import type { BriefLine, BriefSection } from '#shared/api/briefs.ts';
import { countUnlisted, spanText, writtenCount } from '#shared/briefs.ts';
import { sentLink } from '#shared/sent-links.ts';
import { oneLine, titleCase } from '#shared/text.ts';
import { type BriefRequest, composeBrief } from './compose.ts';
import { inZone } from './period.ts';

interface BriefMail {
  subject: string;
  text: string;
  html: string;
  /** The alerts that it lists. If one is withdrawn later, the reader gets a correction. */
  alertIds: string[];
}

/** One item, for both the text and the HTML. */
interface Entry {
  title: string;
  detail: string;
  url: string | null;
}

export async function briefMail(
  platform: Platform,
  reader: Reader,
  request: BriefRequest,
): Promise<BriefMail> {
  const { db, config } = platform;
  const [portalUrl, productName] = [platform.portalUrl(), await readProductName(db, config)];
  const brief = await composeBrief(db, reader, { ...request, isShort: true });
  const { timeZone = 'UTC' } = request;
  const [from, to] = [inZone(brief.from, timeZone), inZone(brief.to, timeZone)];
  const subject = oneLine(`[TLP:${brief.tlp}] ${productName} Daily Brief, ${to.day}`);
  const whole = `/brief?${new URLSearchParams({ span: spanText(brief) })}`;
  const parts = brief.sections
    .filter(({ total }) => total > 0)
    .map((section) => ({
      title: section.title,
      entries: entriesOf(section, portalUrl, section.address ?? whole),
    }));
  const covered = `From ${from.day} ${from.time} to ${to.day} ${to.time} (${timeZone.replaceAll('_', ' ')}).`;
  const opening = parts.length > 0 ? covered : `${covered} There is nothing to report.`;
  const closing = { title: 'Open the brief', detail: '', url: sentLink(portalUrl, whole) };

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

  const alertIds = brief.sections.flatMap(({ lines }) => lines).flatMap((line) => line.alertIds ?? []);
  return { subject, text, html, alertIds };
}

function entriesOf(section: BriefSection, portalUrl: string, rest: string): Entry[] {
  const { lines, withheld } = section;
  const entries = lines.map((line) => entryOf(line, portalUrl));
  const url = sentLink(portalUrl, rest);
  const more = countUnlisted(section);
  if (more > 0)
    entries.push({ title: `${writtenCount(section, more, 'more')} in the portal`, detail: '', url });
  if (withheld > 0) entries.push({ title: `${withheld} to be read only in the portal`, detail: '', url });
  return entries;
}

function entryOf({ title, detail, level, isNew, address, link }: BriefLine, portalUrl: string): Entry {
  const heading = level ? `${titleCase(level)}: ${title}` : title;
  return {
    title: oneLine(isNew ? `${heading} (new)` : heading),
    detail: oneLine(detail),
    url: address ? sentLink(portalUrl, address) : (link ?? null),
  };
}

function asText({ title, detail, url }: Entry): string {
  return `- ${[title, detail, url].filter(Boolean).join('\n  ')}`;
}

function asHtml({ title, detail, url }: Entry): string {
  const heading = url ? `<a href="${escapeHtml(url)}">${escapeHtml(title)}</a>` : escapeHtml(title);
  return detail ? `${heading}<br>${escapeHtml(detail)}` : heading;
}
