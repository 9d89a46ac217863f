import { useDisclosure } from '@mantine/hooks';
import type { ReactNode } from 'react';
import { writtenDate } from '#shared/written-dates.ts';
import { FilterButton } from '#web/ui/filter-button.tsx';
import { FilterCard } from '#web/ui/filter-card.tsx';
import { Page } from '#web/ui/page.tsx';
import { BriefFilter } from './brief-filter.tsx';
import { ChosenFilter } from './chosen-filter.tsx';
import { VICTIM_COLUMNS } from './columns.tsx';
import { FeedTools } from './feed-tools.tsx';
import { OptionList } from './option-list.tsx';
import { PagedFeed } from './paged-feed.tsx';
import { useFilterOptions } from './queries.ts';
import { useFeedView } from './use-feed-view.ts';
import { VictimCharts } from './victim-charts.tsx';

const ROWS_PER_PAGE = 10;
const MESSAGES = {
  loading: 'Loading ransomware incidents...',
  failed: 'Failed to load ransomware incidents.',
  empty: 'No ransomware incidents match the selected filters.',
};

export function VictimsPage(): ReactNode {
  const view = useFeedView(ROWS_PER_PAGE);
  const group = view.read('group');
  const day = view.read('day');
  const groups = useFilterOptions('ransomlook_news', 'group');
  const days = useFilterOptions('ransomlook_news', 'day');
  const chooseGroup = (value: string | undefined): void => view.change({ group: value });
  const chooseDay = (value: string | undefined): void => view.change({ day: value });
  const [filtersOpen, filters] = useDisclosure();
  const chosenFilters = (
    <>
      {group && <ChosenFilter label={group} onClear={() => chooseGroup(undefined)} />}
      {day && <ChosenFilter label={writtenDate(day)} onClear={() => chooseDay(undefined)} />}
    </>
  );

  return (
    <Page
      title="Latest Ransomware Victims"
      subtitle="These are criminals' unverified claims, from their own leak sites. Times are in UTC."
      actions={
        <>
          <FeedTools view={view} />
          <FilterButton active={Boolean(group || day)} aria-expanded={filtersOpen} onClick={filters.toggle} />
        </>
      }
    >
      {filtersOpen && (
        <FilterCard>
          <OptionList legend="Group" queries={[groups]} chosen={group} onChoose={chooseGroup} />
          <OptionList
            legend="Date"
            queries={[days]}
            chosen={day}
            labelOf={writtenDate}
            onChoose={chooseDay}
          />
        </FilterCard>
      )}
      <BriefFilter view={view} what="claims" />
      <PagedFeed
        collection="ransomlook_news"
        title="Claimed Attacks"
        actions={chosenFilters}
        columns={VICTIM_COLUMNS}
        filter={{ group, day }}
        view={view}
        messages={MESSAGES}
      />
      <VictimCharts text={view.text} group={group} onChooseGroup={chooseGroup} />
    </Page>
  );
}
