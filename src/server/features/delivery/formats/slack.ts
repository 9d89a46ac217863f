import type { Fields } from '#shared/fields.ts';
import { cut } from '#shared/text.ts';
import { headlineOf, linesOf, type Message, type Part, shorten } from '../message.ts';

const ENTRIES_SHOWN = 10;
const LINES_SHOWN = 3;
/** Slack refuses the whole message for a longer header. */
const LONGEST_HEADER = 150 - '...'.length;

/** For an incoming webhook. Outside text goes only into `plain_text`, which Slack neither formats nor links. */
export function slackPayload(message: Message): Fields {
  const headline = headlineOf(message);
  return {
    text: escapeControls(headline),
    unfurl_links: false,
    unfurl_media: false,
    blocks: [
      { type: 'header', text: { ...plain(headline), text: cut(escapeControls(headline), LONGEST_HEADER) } },
      ...message.parts.flatMap(blocksOf),
    ],
  };
}

function blocksOf(part: Part): Fields[] {
  const { shown, rest } = shorten(part, ENTRIES_SHOWN);
  return [
    ...shown.flatMap((entry) => [
      { type: 'section', text: plain(entry.title) },
      {
        type: 'context',
        elements: [...linesOf(entry, LINES_SHOWN).map(plain), link({ label: 'Open', url: entry.url })],
      },
    ]),
    ...(rest ? [{ type: 'section', text: plain(rest) }] : []),
    { type: 'section', text: link(part.link) },
  ];
}

function plain(text: string): Fields {
  return { type: 'plain_text', text: escapeControls(text), emoji: false };
}

function link({ label, url }: Part['link']): Fields {
  return { type: 'mrkdwn', text: `<${escapeControls(url)}|${label}>`, verbatim: true };
}

/** These three make Slack's mentions and links. It decodes no other entity. */
function escapeControls(text: string): string {
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
}
