import type { Fields } from '#shared/fields.ts';
import { headlineOf, type Message, type Part, shorten } from '../message.ts';

const ENTRIES_SHOWN = 10;

/** For an incoming webhook. Outside text goes only into `plain_text`, which Slack neither formats nor links. */
export function slackPayload(message: Message): Fields {
  const headline = headlineOf(message);
  return {
    text: escapeControls(headline),
    unfurl_links: false,
    unfurl_media: false,
    blocks: [{ type: 'header', text: plain(headline) }, ...message.parts.flatMap(blocksOf)],
  };
}

function blocksOf(part: Part): Fields[] {
  const { shown, rest } = shorten(part, ENTRIES_SHOWN);
  return [
    ...shown.flatMap(({ title, detail, url }) => [
      { type: 'section', text: plain(title) },
      { type: 'context', elements: [plain(detail), link({ label: 'Open', url })] },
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
