import { type UseQueryResult, useQuery, useQueryClient } from '@tanstack/react-query';
import { type ReactNode, useRef } from 'react';
import { useParams } from 'react-router';
import type { SourceDetails, SourceKindInfo } from '#shared/api/sources.ts';
import { api } from '#web/lib/api.ts';
import { Card } from '#web/ui/card.tsx';
import { Page } from '#web/ui/page.tsx';
import { Empty, Loaded, Loading } from '#web/ui/states.tsx';
import { BACK_TO_SOURCES } from './wording.ts';

export const POLL_MS = 15_000;

export function useSourceList(): UseQueryResult<SourceDetails[]> {
  return useQuery({
    queryKey: ['sources', 'list'],
    queryFn: async () => (await api.sources()).items,
    refetchInterval: POLL_MS,
  });
}

export function useKinds(): UseQueryResult<SourceKindInfo[]> {
  return useQuery({
    queryKey: ['source-kinds'],
    queryFn: async () => (await api.sourceKinds()).items,
    staleTime: Number.POSITIVE_INFINITY,
  });
}

export function useKindLabel(kind: string): string {
  return useKinds().data?.find((each) => each.kind === kind)?.label ?? kind;
}

/** Reads the sources again. The list is read even when unseen, since a change often leads to it. */
export function useRereadSources(): () => Promise<void> {
  const queryClient = useQueryClient();
  return async () => {
    await queryClient.invalidateQueries({ queryKey: ['sources'] });
    await queryClient.refetchQueries({ queryKey: ['sources', 'list'], type: 'inactive' });
  };
}

const LOADING = 'Loading source...';

interface WithSourceProps {
  /** For a form, whose typing must stay when a colleague deletes the source. */
  outlivesDeletion?: boolean;
  children: (source: SourceDetails) => ReactNode;
}

/** Shows the screen of the source that the address names, or why it cannot. */
export function WithSource({ outlivesDeletion, children }: WithSourceProps): ReactNode {
  const { id } = useParams();
  const sources = useSourceList();
  const lastSeen = useRef<SourceDetails>(undefined);
  const kept = outlivesDeletion && lastSeen.current?.id === id ? lastSeen.current : undefined;
  lastSeen.current = sources.data?.find((each) => each.id === id) ?? kept;
  if (lastSeen.current) return children(lastSeen.current);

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
