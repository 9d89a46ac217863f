/// <reference types="remark-parse" />
import { gfmStrikethroughFromMarkdown } from 'mdast-util-gfm-strikethrough';
import { gfmTableFromMarkdown } from 'mdast-util-gfm-table';
import { gfmStrikethrough } from 'micromark-extension-gfm-strikethrough';
import { gfmTable } from 'micromark-extension-gfm-table';
import type { Processor } from 'unified';

/** The parts of CommonMark that would alter paths, markup and addresses pasted in as plain text. */
const DISABLED = [
  'autolink',
  'characterEscape',
  'characterReference',
  'codeIndented',
  'definition',
  'hardBreakEscape',
  'htmlFlow',
  'htmlText',
  'setextUnderline',
  'thematicBreak',
];

/** A remark plugin. Of GitHub's additions it takes tables and `~~`, and never its linking of bare addresses. */
export function articleSyntax(this: Processor): void {
  this.data('micromarkExtensions', [
    gfmTable(),
    gfmStrikethrough({ singleTilde: false }),
    { disable: { null: DISABLED } },
  ]);
  this.data('fromMarkdownExtensions', [gfmTableFromMarkdown(), gfmStrikethroughFromMarkdown()]);
}
