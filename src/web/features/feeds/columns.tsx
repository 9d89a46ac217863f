import type { NewsFields, VictimFields } from '#shared/api/feeds.ts';
import { formatDate, formatTitle, formatUtc } from '#web/lib/format.ts';
import type { Column } from '#web/ui/data-table.tsx';
import { OpenButton } from '#web/ui/row-button.tsx';

const orUnknown = (text: string | null | undefined): string => text?.trim() || 'Unknown';

const dateColumn: Column<NewsFields | VictimFields> = {
  heading: 'Date',
  look: 'date',
  width: '11rem',
  cell: ({ date }) => (date ? <span title={formatUtc(date)}>{formatDate(date)}</span> : 'Unknown'),
};

const linkColumn: Column<NewsFields | VictimFields> = {
  heading: 'Link',
  look: 'action',
  width: '6.5rem',
  cell: ({ link, url }) => <OpenButton addresses={[link, url]} />,
};

export const NEWS_COLUMNS: Column<NewsFields>[] = [
  { heading: 'Title', look: 'title', cell: ({ title }) => formatTitle(title) },
  dateColumn,
  { heading: 'Source', look: 'dimmed', width: '13rem', cell: ({ source }) => orUnknown(source) },
  linkColumn,
];

export const VICTIM_COLUMNS: Column<VictimFields>[] = [
  { heading: 'Victim', look: 'title', cell: ({ victim }) => victim?.trim() || 'No Victim' },
  dateColumn,
  { heading: 'Group', look: 'dimmed', width: '13rem', cell: ({ group }) => orUnknown(group) },
  linkColumn,
];
