import { Button, Group, Text, TextInput } from '@mantine/core';
import { useInputState } from '@mantine/hooks';
import { IconArrowUpRight, IconMapPin } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { findCountry, travelAdviceAddress } from '#shared/countries/countries.ts';
import { ADVICE } from '#shared/feeds/kinds.ts';
import { TextLink } from '#web/ui/buttons.tsx';
import { Card, CardBody } from '#web/ui/card.tsx';
import { Form } from '#web/ui/form.tsx';
import { Page } from '#web/ui/page.tsx';
import { NEWS_COLUMNS } from './columns.tsx';
import { BriefFilter, FeedTools, PagedFeed, useFeedView } from './feed-view.tsx';
import { SourceFilter } from './option-filters.tsx';
import { filterOptionsQuery } from './queries.ts';

function TravelSearch(): ReactNode {
  const [country, setCountry] = useInputState('');
  const known = findCountry(country);

  function submit(): void {
    if (country.trim()) window.open(travelAdviceAddress(country), '_blank', 'noopener,noreferrer');
  }

  return (
    <Card title="Travel Advice Search">
      <CardBody>
        <Form onSubmit={submit}>
          <Group gap="xs">
            <TextInput
              flex="1 1 16rem"
              maw={420}
              aria-label="Country"
              placeholder="Enter a country (e.g., Nigeria)"
              leftSection={<IconMapPin size={16} aria-hidden />}
              value={country}
              onChange={setCountry}
            />
            <Button type="submit" rightSection={<IconArrowUpRight size={16} aria-hidden />}>
              Go to Travel Advice
            </Button>
            {known && (
              <TextLink to={`/countries/${known.code}`} size="sm" fw={500} p={6}>
                Our page on {known.name}
              </TextLink>
            )}
          </Group>
        </Form>
        <Text size="xs" c="dimmed" mt="xs">
          Opens the UK government's page for that country in a new tab.
        </Text>
      </CardBody>
    </Card>
  );
}

const ROWS_PER_PAGE = 10;
const MESSAGES = {
  loading: 'Loading travel advice news...',
  failed: 'Failed to load travel advice data.',
  empty: 'No travel advice articles match the selected filters.',
};

export function TravelPage({ map }: { map?: ReactNode }): ReactNode {
  const view = useFeedView(ROWS_PER_PAGE);
  const source = view.read('source');
  const options = useQuery(filterOptionsQuery(ADVICE, 'source'));
  const choose = (value: string | undefined): void => view.change({ source: value });

  return (
    <Page
      title="Travel Advice"
      subtitle="Official guidance by country, and its latest changes. Times are in UTC."
    >
      <TravelSearch />
      {/* The map would push what a brief's link asked for out of sight. */}
      {view.brief ? <BriefFilter view={view} what="changes of level" /> : map}
      <PagedFeed
        collection={ADVICE}
        title="Travel Advice News"
        tools={
          <>
            <FeedTools view={view} />
            <SourceFilter queries={[options]} chosen={source} onChoose={choose} />
          </>
        }
        columns={NEWS_COLUMNS}
        filter={{ source }}
        view={view}
        messages={MESSAGES}
      />
    </Page>
  );
}
