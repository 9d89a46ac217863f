import {
  Document,
  ExternalHyperlink,
  Footer,
  Header,
  type IRunOptions,
  type ITableCellOptions,
  type ITableWidthProperties,
  Packer,
  PageNumber,
  Paragraph,
  Tab,
  Table,
  TableBorders,
  TableCell,
  TableRow,
  TextRun,
} from 'docx';
import type { BriefIssue, IssueFigure, IssueLine, IssueTrend } from '#shared/api/brief-issues.ts';
import {
  endsOf,
  examplesOf,
  ISSUE_HEADINGS,
  imprintOf,
  issueName,
  isUrgent,
  latestOf,
  periodOf,
} from '#shared/issue-layout.ts';
import { oneLine, titleCase } from '#shared/text.ts';
import { TLP_COLOURS, type Tlp } from '#shared/tlp.ts';
import { webLink } from '#shared/web-link.ts';
import { COLOURS, LEVEL_COLOURS } from './colours.ts';
import { NUMBERING, POINT, rule, stylesOf } from './docx-styles.ts';

interface Publisher {
  productName: string;
  isExample: boolean;
}

/** A4, with the margins of the printed sheet. */
const PAGE = {
  size: { width: 11_906, height: 16_838 },
  margin: { top: 1360, bottom: 1360, left: 1020, right: 1020, header: 620, footer: 560 },
};
const WIDTH = PAGE.size.width - PAGE.margin.left - PAGE.margin.right;
const TO_THE_RIGHT = [{ type: 'right', position: WIDTH }] as const;
const GAP = 14 * POINT;
const TALLEST_COLUMN = 28 * POINT;
const NOTICE = 'Confidential. Sharing this page without prior permission can lead to legal action.';

export function writeDocx(issue: BriefIssue, { productName, isExample }: Publisher): Promise<Buffer> {
  const { title, tlp, judgements, done, trends, sections } = issue;
  const series = [productName, issueName(issue), isExample && 'Invented example'].filter(Boolean).join(' · ');
  const pageNumber = new TextRun({ children: ['Page ', PageNumber.CURRENT, ' of ', PageNumber.TOTAL_PAGES] });
  const footer = [new Paragraph({ style: 'Margin', text: NOTICE }), marginOf(pageNumber, tlp)];
  const children = [
    ...mastheadOf(issue, series),
    ...(judgements.length > 0 ? [panelOf(judgements)] : []),
    heading(ISSUE_HEADINGS.done),
    figuresOf(done),
    ...(trends.length > 0 ? [heading(ISSUE_HEADINGS.trends), chartsOf(trends)] : []),
    ...sections.flatMap((section) => [heading(section.title), ...section.lines.flatMap(paragraphsOf)]),
  ];
  return Packer.toBuffer(
    new Document({
      title: plain(title),
      subject: `${issueName(issue)}, TLP:${tlp}`,
      creator: plain(issue.issuedBy),
      lastModifiedBy: plain(productName),
      styles: stylesOf(issue),
      numbering: NUMBERING,
      sections: [
        {
          properties: { page: PAGE },
          headers: { default: new Header({ children: [marginOf(run(series), tlp)] }) },
          footers: { default: new Footer({ children: footer }) },
          children,
        },
      ],
    }),
  );
}

/** Word refuses a whole file for one character that XML does not allow. */
function plain(text: string): string {
  return oneLine(text.toWellFormed()).replace(/[\ufffe\uffff]/g, '');
}

function run(text: string, options: IRunOptions = {}): TextRun {
  return new TextRun({ ...options, text: plain(text) });
}

function tab(): TextRun {
  return new TextRun({ children: [new Tab()] });
}

function written(count: number): string {
  return count.toLocaleString('en-GB');
}

/** TLP 2.0 asks for the marking in header and footer, to the right, in 12 points or more. */
function marginOf(left: TextRun, tlp: Tlp): Paragraph {
  const look = { size: 24, bold: true, color: TLP_COLOURS[tlp], shading: { fill: '#000000' } };
  const marking = new TextRun({ ...look, text: `\u00a0TLP:${tlp}\u00a0` });
  return new Paragraph({ style: 'Margin', tabStops: TO_THE_RIGHT, children: [left, tab(), marking] });
}

function heading(text: string): Paragraph {
  return new Paragraph({ heading: 'Heading1', text, border: { bottom: rule(COLOURS.ink, 0.5, 2) } });
}

function mastheadOf(issue: BriefIssue, series: string): Paragraph[] {
  return [
    new Paragraph({ style: 'Series', children: [run(series)] }),
    new Paragraph({ heading: 'Title', children: [run(issue.title)] }),
    new Paragraph({
      tabStops: TO_THE_RIGHT,
      border: { bottom: rule(COLOURS.ink, 2.25, 6) },
      children: [run(periodOf(issue)), tab(), run(imprintOf(issue), { color: COLOURS.dimmed })],
    }),
  ];
}

function widthOf(columns: number[]): ITableWidthProperties {
  return { type: 'dxa', size: columns.reduce((sum, width) => sum + width, 0) };
}

/** For layout only: it has no borders, and no row is split between pages. */
function grid(columnWidths: number[], rows: ITableCellOptions[][]): Table {
  return new Table({
    layout: 'fixed',
    width: widthOf(columnWidths),
    columnWidths,
    borders: TableBorders.NONE,
    margins: { left: 0, right: 0 },
    rows: rows.map((cells) => {
      const children = cells.map((cell, index) => {
        const first = cells.slice(0, index).reduce((sum, { columnSpan = 1 }) => sum + columnSpan, 0);
        const spanned = columnWidths.slice(first, first + (cell.columnSpan ?? 1));
        return new TableCell({
          ...cell,
          width: widthOf(spanned),
        });
      });
      return new TableRow({ cantSplit: true, children });
    }),
  });
}

function panelOf(judgements: string[]): Table {
  const children = [
    new Paragraph({ heading: 'Heading1', text: ISSUE_HEADINGS.judgements, spacing: { before: 0, after: 0 } }),
    ...judgements.map(
      (judgement) =>
        new Paragraph({
          style: 'Judgement',
          numbering: { reference: 'judgements', level: 0 },
          children: [run(judgement)],
        }),
    ),
  ];
  const margins = { top: 9 * POINT, bottom: 9 * POINT, left: 11 * POINT, right: 11 * POINT };
  return grid([WIDTH], [[{ children, margins, shading: { fill: COLOURS.panel } }]]);
}

function figuresOf(figures: IssueFigure[]): Table {
  const cells = figures.map((figure) => {
    const count = run(written(figure.count), {
      style: 'Figure',
      ...(isUrgent(figure) && { color: COLOURS.urgent }),
    });
    const examples = examplesOf(figure).map(
      (example) =>
        new Paragraph({
          style: 'Detail',
          numbering: { reference: 'examples', level: 0 },
          children: [run(example)],
        }),
    );
    const label = new TextRun({ text: `  ${figure.label}`, bold: true });
    return {
      margins: { right: GAP / 2 },
      children: [new Paragraph({ children: [count, label] }), ...examples],
    };
  });
  return grid(
    figures.map(() => Math.floor(WIDTH / figures.length)),
    [cells],
  );
}

/** Drawn with a table, which every word processor shows sharply and a screen reader can read. */
function chartsOf(trends: IssueTrend[]): Table {
  // A lone chart takes half the width.
  const places = Math.max(2, trends.length);
  const chartWidth = (WIDTH - GAP * (places - 1)) / places;
  const gap = (): ITableCellOptions => ({ children: [new Paragraph({ style: 'Chart' })] });
  const row = (cellsOf: (trend: IssueTrend) => ITableCellOptions[]): ITableCellOptions[] =>
    trends.flatMap((trend) => [gap(), ...cellsOf(trend)]).slice(1);
  const widths = trends.flatMap(({ weeks }) => [
    GAP,
    ...weeks.map(() => Math.floor(chartWidth / weeks.length)),
  ]);
  return grid(widths.slice(1), [row(captionOf), row(columnsOf), row((trend) => axisOf(trend, chartWidth))]);
}

function captionOf(trend: IssueTrend): ITableCellOptions[] {
  const { count, change } = latestOf(trend);
  const latest = [run(written(count), { style: 'Latest' }), new TextRun(` ${change}`)];
  const children = [
    new Paragraph({
      keepNext: true,
      spacing: { before: 4 * POINT },
      children: [run(trend.title, { bold: true })],
    }),
    new Paragraph({ keepNext: true, style: 'Detail', children: latest }),
  ];
  return [{ columnSpan: trend.weeks.length, verticalAlign: 'bottom', children }];
}

function columnsOf({ weeks }: IssueTrend): ITableCellOptions[] {
  const peak = Math.max(1, ...weeks.map(({ count }) => count));
  return weeks.map(({ count }, index) => {
    const label = new Paragraph({ style: 'Chart', keepNext: true, alignment: 'center', text: String(count) });
    const column = new Paragraph({
      style: 'Chart',
      keepNext: true,
      indent: { left: POINT, right: POINT },
      spacing: { line: Math.max(POINT, Math.round((TALLEST_COLUMN * count) / peak)), lineRule: 'exact' },
      shading: { fill: index === weeks.length - 1 ? COLOURS.accent : COLOURS.column },
    });
    return {
      verticalAlign: 'bottom',
      borders: { bottom: rule(COLOURS.column, 0.5) },
      children: count > 0 ? [label, column] : [label],
    };
  });
}

function axisOf(trend: IssueTrend, width: number): ITableCellOptions[] {
  const [first, last] = endsOf(trend);
  const axis = new Paragraph({
    style: 'Chart',
    spacing: { before: POINT },
    tabStops: [{ type: 'right', position: Math.floor(width) - POINT }],
    children: [run(first), tab(), run(last)],
  });
  return [{ columnSpan: trend.weeks.length, children: [axis] }];
}

function levelOf(level: NonNullable<IssueLine['level']>): TextRun[] {
  const { text: color, fill } = LEVEL_COLOURS[level];
  const badge = new TextRun({
    style: 'Level',
    color,
    shading: { fill },
    text: `\u00a0${titleCase(level)}\u00a0`,
  });
  return [badge, new TextRun('  ')];
}

/** Only outside links are kept: many who get the file can't open the portal. */
function paragraphsOf({ title, detail, comment, level, link }: IssueLine): Paragraph[] {
  const address = webLink(link);
  const headline = run(title, { bold: true });
  const name = address ? new ExternalHyperlink({ link: address, children: [headline] }) : headline;
  const source = detail ? [run(detail, { style: 'Source', break: 1 })] : [];
  const children = [...(level ? levelOf(level) : []), name, ...source];
  const line = new Paragraph({ style: 'Line', keepNext: Boolean(comment), children });
  const border = { left: rule(COLOURS.accent, 1.5, 5) };
  return comment ? [line, new Paragraph({ style: 'Remark', border, children: [run(comment)] })] : [line];
}
