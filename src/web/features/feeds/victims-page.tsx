import { useDisclosure } from '@mantine/hooks';
import type { ReactNode } from 'react';
import { formatDate } from '#web/lib/format.ts';
import { useAddressState } from '#web/lib/use-address-state.ts';
import { usePaging } from '#web/lib/use-paging.ts';
import { Badge } from '#web/ui/badge.tsx';
import { FilterButton } from '#web/ui/filter-button.tsx';
import { FilterCard } from '#web/ui/filter-card.tsx';
import { Page } from '#web/ui/page.tsx';
import { VICTIM_COLUMNS } from './columns.tsx';
import { FeedTable } from './feed-table.tsx';
import { OptionList } from './option-list.tsx';
import { useFilterOptions } from './queries.ts';

const ROWS_PER_PAGE = 10;
const MESSAGES = {
  loading: 'Loading ransomware incidents...',
  failed: 'Failed to load ransomware incidents.',
  empty: 'No ransomware incidents match the selected filters.',
};

export function VictimsPage(): ReactNode {
  const [parameters, change] = useAddressState();
  const group = parameters.get('group') || undefined;
  const day = parameters.get('day') || undefined;
  const groups = useFilterOptions('ransomlook_news', 'group');
  const days = useFilterOptions('ransomlook_news', 'day');
  const paging = usePaging(ROWS_PER_PAGE);
  const [filtersOpen, filters] = useDisclosure();
  const chosen = [group, day && formatDate(day)].filter(Boolean).join(', ');

  return (
    <Page
      title="Latest Ransomware Victims"
      subtitle="Named on the groups' own leak sites, and not verified. Times are in UTC."
      actions={<FilterButton active={chosen !== ''} aria-expanded={filtersOpen} onClick={filters.toggle} />}
    >
      {filtersOpen && (
        <FilterCard>
          <OptionList
            legend="Group"
            queries={[groups]}
            chosen={group}
            onChoose={(value) => change({ group: value, page: undefined })}
          />
          <OptionList
            legend="Date"
            queries={[days]}
            chosen={day}
            labelOf={formatDate}
            onChoose={(value) => change({ day: value, page: undefined })}
          />
        </FilterCard>
      )}
      <FeedTable
        collection="ransomlook_news"
        title="Claimed attacks"
        actions={chosen && <Badge tone="accent">Only {chosen}</Badge>}
        columns={VICTIM_COLUMNS}
        filter={{ group, day }}
        rows={paging}
        messages={MESSAGES}
      />
    </Page>
  );
}
