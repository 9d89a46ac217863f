import type { ReactNode } from 'react';
import { useParams } from 'react-router';
import type { SourceDetails } from '#shared/api/sources.ts';
import { Card } from '#web/ui/card.tsx';
import { Page } from '#web/ui/page.tsx';
import { Empty, Loaded, Loading } from '#web/ui/states.tsx';
import { BACK_TO_SOURCES } from './addresses.ts';
import { useSourceList } from './queries.ts';

const LOADING = 'Loading source...';

/** Shows the screen of the source that the address names, or why it cannot. */
export function WithSource({ children }: { children: (source: SourceDetails) => ReactNode }): ReactNode {
  const { id } = useParams();
  const sources = useSourceList();
  const source = sources.data?.find((each) => each.id === id);
  if (source) return children(source);

  return (
    <Page title="Source" back={BACK_TO_SOURCES}>
      <Card>
        <Loaded query={sources} loading={LOADING} failed="Failed to load source.">
          {() =>
            sources.isFetchedAfterMount ? (
              <Empty message="There is no such source. It may have been deleted." />
            ) : (
              <Loading message={LOADING} />
            )
          }
        </Loaded>
      </Card>
    </Page>
  );
}
