import type { Fields } from '#shared/fields.ts';
import { headlineOf, linesOf, type Message, type Part, shorten } from '../message.ts';

const ENTRIES_SHOWN = 10;
const LINES_SHOWN = 3;

/** An Adaptive Card, as the Workflows trigger "When a Teams webhook request is received" takes it. */
export function teamsPayload(message: Message): Fields {
  const content = {
    $schema: 'http://adaptivecards.io/schemas/adaptive-card.json',
    type: 'AdaptiveCard',
    version: '1.4',
    msteams: { width: 'Full' },
    body: [
      paragraph(headlineOf(message), { weight: 'Bolder', size: 'Medium' }),
      ...message.parts.flatMap(elementsOf),
    ],
    actions: message.parts.map(({ link }) => ({ type: 'Action.OpenUrl', title: link.label, url: link.url })),
  };
  return {
    type: 'message',
    attachments: [{ contentType: 'application/vnd.microsoft.card.adaptive', contentUrl: null, content }],
  };
}

function elementsOf(part: Part): Fields[] {
  const { shown, rest } = shorten(part, ENTRIES_SHOWN);
  return [
    ...shown.flatMap((entry) => [
      paragraph(entry.title, { weight: 'Bolder', selectAction: { type: 'Action.OpenUrl', url: entry.url } }),
      ...linesOf(entry, LINES_SHOWN).map((line) => ({
        ...paragraph(line, { isSubtle: true }),
        spacing: 'None',
      })),
    ]),
    ...(rest ? [paragraph(rest)] : []),
  ];
}

/** Unlike a TextBlock, a TextRun has no Markdown. It does expand `{{DATE(…)}}`, so that is broken up. */
function paragraph(text: string, style: Fields = {}): Fields {
  return {
    type: 'RichTextBlock',
    inlines: [{ type: 'TextRun', text: text.replace(/\{(?=\{)/g, '{ '), ...style }],
  };
}
