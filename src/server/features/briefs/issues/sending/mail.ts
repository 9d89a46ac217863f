import { escapeUTF8 as escapeHtml } from 'entities';
import { readProductName } from '#server/platform/database/admin-settings.ts';
import type { MailContent } from '#server/platform/mail.ts';
import type { Platform } from '#server/platform/platform.ts';
import type { BriefIssue, IssueFigure, IssueLine } from '#shared/api/brief-issues.ts';
import { issueAddress } from '#shared/brief-issues.ts';
import {
  examplesOf,
  ISSUE_HEADINGS,
  imprintOf,
  issueName,
  latestOf,
  periodOf,
} from '#shared/issue-layout.ts';
import { sentLink } from '#shared/sent-links.ts';
import { titleCase } from '#shared/text.ts';
import { TLP_COLOURS } from '#shared/tlp.ts';
import { webLink } from '#shared/web-link.ts';
import { COLOURS, LEVEL_COLOURS } from './colours.ts';
import { issueFile } from './file.ts';

/** A piece of a mail, in both of its forms. */
interface Block {
  text: string;
  html: string;
}

interface Addressee {
  /** Only someone who can read the issue in the portal is given a link to it. */
  mayOpen: boolean;
}

const BODY = `max-width:680px;margin:0 auto;padding:16px;font:15px/1.45 system-ui,Arial,sans-serif;color:${COLOURS.text}`;
const HEADING = `margin:24px 0 8px;padding-bottom:4px;border-bottom:1px solid ${COLOURS.ink};font-size:13px;letter-spacing:1px;text-transform:uppercase;color:${COLOURS.ink}`;
const SMALL = `font-size:13px;color:${COLOURS.dimmed}`;

/** The whole issue, to be read on a phone, with its Word file attached. */
export async function issueMail(platform: Platform, issue: BriefIssue, to: Addressee): Promise<MailContent> {
  const { title, tlp, judgements, done, trends, sections } = issue;
  const series = await seriesOf(platform, issue);
  const marking = `<span style="padding:2px 8px;background:#000000;color:${TLP_COLOURS[tlp]};font-weight:700">TLP:${tlp}</span>`;
  const changes = trends.map((trend) => {
    const { count, change } = latestOf(trend);
    return block('p', 'margin:4px 0', `${trend.title}: ${count.toLocaleString('en-GB')}, ${change}`);
  });
  const blocks = [
    { text: `TLP:${tlp}`, html: `<p style="text-align:right">${marking}</p>` },
    block('p', `margin:0;font-size:13px;font-weight:700;color:${COLOURS.accent}`, series),
    block('h1', `margin:4px 0;font-size:26px;line-height:1.15;color:${COLOURS.ink}`, title),
    block('p', `margin:0;${SMALL}`, `${periodOf(issue)}. ${imprintOf(issue)}.`),
    ...headed(ISSUE_HEADINGS.judgements, judgements.length > 0 ? [numbered(judgements)] : []),
    ...headed(ISSUE_HEADINGS.done, done.map(figureOf)),
    ...headed(ISSUE_HEADINGS.trends, changes),
    ...sections.flatMap((section) => headed(section.title, section.lines.map(lineOf))),
    block('p', 'margin-top:24px', 'The attached Word file has the same text and the charts, ready to print.'),
    ...closingOf(platform, issue, to),
  ];
  const attachments = [await issueFile(platform, issue)];
  return { ...mailOf(`[TLP:${tlp}] ${series}: ${title}`, blocks), attachments };
}

/** For an issue above the ceiling. It gives the number and the marking, and none of the issue's words. */
export async function issueNotice(
  platform: Platform,
  issue: Pick<BriefIssue, 'number' | 'tlp'>,
  to: Addressee,
): Promise<MailContent> {
  const subject = `${await seriesOf(platform, issue)} has been issued`;
  const why = `It is marked TLP:${issue.tlp}, so it is not in this email.`;
  return mailOf(subject, [
    block('h1', `font-size:20px;color:${COLOURS.ink}`, subject),
    block('p', '', to.mayOpen ? why : `${why} Ask the security team for a copy.`),
    ...closingOf(platform, issue, to),
  ]);
}

async function seriesOf({ db, config }: Platform, issue: Pick<BriefIssue, 'number'>): Promise<string> {
  return `${await readProductName(db, config)} ${issueName(issue)}`;
}

function mailOf(subject: string, blocks: Block[]): MailContent {
  const body = blocks.map(({ html }) => html).join('\n');
  return {
    subject,
    text: `${blocks.map(({ text }) => text).join('\n\n')}\n`,
    html: `<!doctype html><html lang="en"><body><div style="${BODY}">\n${body}\n</div></body></html>`,
  };
}

function block(tag: string, style: string, text: string): Block {
  return { text, html: `<${tag} style="${style}">${escapeHtml(text)}</${tag}>` };
}

function anchor(label: string, url: string): string {
  return `<a href="${escapeHtml(url)}" style="color:${COLOURS.accent}">${escapeHtml(label)}</a>`;
}

/** A heading is left out when nothing stands under it. */
function headed(heading: string, blocks: Block[]): Block[] {
  return blocks.length > 0
    ? [{ ...block('h2', HEADING, heading), text: heading.toUpperCase() }, ...blocks]
    : [];
}

function numbered(judgements: string[]): Block {
  const items = judgements.map((judgement) => block('li', 'margin:6px 0', judgement).html);
  return {
    text: judgements.map((judgement, index) => `${index + 1}. ${judgement}`).join('\n'),
    html: `<ol style="margin:0;padding:8px 16px 8px 36px;background:${COLOURS.panel}">${items.join('')}</ol>`,
  };
}

/** Leaves out the rows that are empty. */
function together(rows: Block[]): Block {
  const filled = rows.filter(({ text }) => text);
  return {
    text: filled.map(({ text }) => text).join('\n'),
    html: `<div style="margin:12px 0">${filled.map(({ html }) => html).join('')}</div>`,
  };
}

function figureOf(figure: IssueFigure): Block {
  return together([
    block('div', 'font-weight:700', `${figure.label}: ${figure.count.toLocaleString('en-GB')}`),
    block('div', SMALL, examplesOf(figure).join('; ')),
  ]);
}

function badgeOf(level: NonNullable<IssueLine['level']>): string {
  const { text, fill } = LEVEL_COLOURS[level];
  return `${block('span', `padding:1px 6px;font-size:12px;color:${text};background:${fill}`, titleCase(level)).html} `;
}

function lineOf({ title, detail, comment, level, link }: IssueLine): Block {
  const url = webLink(link);
  return together([
    {
      text: level ? `${titleCase(level)}: ${title}` : title,
      html: `<div style="font-weight:700">${level ? badgeOf(level) : ''}${url ? anchor(title, url) : escapeHtml(title)}</div>`,
    },
    block('div', SMALL, detail),
    block('div', `margin-top:4px;padding-left:10px;border-left:3px solid ${COLOURS.accent}`, comment),
    { text: url ?? '', html: '' },
  ]);
}

function closingOf({ portalUrl }: Platform, { number }: Pick<BriefIssue, 'number'>, to: Addressee): Block[] {
  const [label, url] = ['Read it in the portal', sentLink(portalUrl(), issueAddress(number))];
  return [
    ...(to.mayOpen ? [{ text: `${label}: ${url}`, html: `<p>${anchor(label, url)}</p>` }] : []),
    block(
      'p',
      `padding-top:12px;border-top:1px solid ${COLOURS.line};${SMALL}`,
      'You are on the mailing list for this brief. To leave it, tell the security team.',
    ),
  ];
}
