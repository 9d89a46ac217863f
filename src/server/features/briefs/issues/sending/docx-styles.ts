import type { INumberingOptions, IParagraphStyleOptions, IStylesOptions } from 'docx';
import type { BriefIssue } from '#shared/api/brief-issues.ts';
import { COLOURS } from './colours.ts';

/** Word measures lengths in twentieths of a point, type in halves, and borders in eighths. */
export const POINT = 20;

export function rule(color: string, points: number, space = 0) {
  return { style: 'single', color, size: Math.round(8 * points), space } as const;
}

/** Each size of type in points, and how much text two pages take in it. */
const TYPE_SIZES = [
  [10, 4700],
  [9.5, 5700],
  [9, 6700],
  [8.5, 7900],
] as const;
const SMALLEST_TYPE = 8;
/** The space around a line or a judgement, and the unused end of its last row, as so many characters. */
const SPACING = 120;

/** In points. A fuller issue is set in smaller type, to keep to two pages. Only Word can tell for sure. */
function typeSizeOf({ judgements, sections }: BriefIssue): number {
  const lines = sections.flatMap((section) => section.lines);
  const texts = [...judgements, ...lines.map(({ title, detail, comment }) => title + detail + comment)];
  const length = texts.join('').length + SPACING * (texts.length + sections.length);
  return TYPE_SIZES.find(([, most]) => length <= most)?.[0] ?? SMALLEST_TYPE;
}

/** Named styles, so that whoever edits the file keeps its look. */
export function stylesOf(issue: BriefIssue): IStylesOptions {
  const type = typeSizeOf(issue);
  const size = (em: number): number => Math.round(2 * type * em);
  const space = (before: number, after = 0) => ({ before: size(before * 10), after: size(after * 10) });
  const style = (
    id: string,
    name: string,
    rest: Omit<IParagraphStyleOptions, 'id'>,
  ): IParagraphStyleOptions => ({
    id,
    name,
    basedOn: 'Normal',
    quickFormat: true,
    ...rest,
  });
  const capitals = { size: size(0.9), bold: true, allCaps: true, characterSpacing: 12 };
  const small = { size: size(0.88), color: COLOURS.dimmed };

  return {
    default: {
      document: {
        run: { font: 'Arial', size: size(1), color: COLOURS.text, language: { value: 'en-GB' } },
        paragraph: { spacing: { line: 264, lineRule: 'auto' } },
      },
      title: {
        run: { size: size(2.2), bold: true, color: COLOURS.ink },
        paragraph: { spacing: { ...space(0.3, 0.3), line: 240, lineRule: 'auto' } },
      },
      heading1: {
        run: { ...capitals, color: COLOURS.ink },
        paragraph: { spacing: space(1.5, 0.3), keepNext: true, outlineLevel: 0 },
      },
    },
    paragraphStyles: [
      { id: 'Normal', name: 'Normal', quickFormat: true },
      style('Series', 'Series', { run: { ...capitals, color: COLOURS.accent } }),
      style('Margin', 'Margin text', { run: { size: 16, color: COLOURS.dimmed } }),
      style('Judgement', 'Judgement', { run: { size: size(1.08) }, paragraph: { spacing: space(0.4) } }),
      style('Line', 'Line', { paragraph: { spacing: space(0.7), keepLines: true } }),
      style('Detail', 'Detail', { run: small, paragraph: { keepLines: true } }),
      style('Remark', 'Remark', {
        paragraph: { spacing: space(0.2), indent: { left: 7 * POINT }, keepLines: true },
      }),
      style('Chart', 'Chart label', {
        run: { ...small, size: size(0.65) },
        paragraph: { spacing: { line: 240, lineRule: 'auto' } },
      }),
    ],
    characterStyles: [
      { id: 'Figure', name: 'Figure', run: { size: size(2.2), bold: true, color: COLOURS.ink } },
      { id: 'Latest', name: 'Latest count', run: { size: size(1.4), bold: true, color: COLOURS.ink } },
      { id: 'Level', name: 'Level', run: { size: size(0.8), bold: true } },
      { id: 'Source', name: 'Source', run: small },
    ],
  };
}

function list(reference: string, format: 'decimal' | 'bullet', text: string, points: number) {
  const style = {
    paragraph: { indent: { left: points * POINT, hanging: points * POINT } },
    run: { bold: true, color: COLOURS.accent },
  };
  return { reference, levels: [{ level: 0, format, text, style }] };
}

export const NUMBERING: INumberingOptions = {
  config: [list('judgements', 'decimal', '%1', 16), list('examples', 'bullet', '•', 9)],
};
