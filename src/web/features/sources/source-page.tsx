import type { ReactNode } from 'react';
import type { SourceDetails } from '#shared/api/sources.ts';
import { Card, CardBody } from '#web/ui/card.tsx';
import { Page } from '#web/ui/page.tsx';
import { BACK_TO_SOURCES } from './addresses.ts';
import { useKindLabel } from './queries.ts';
import { RecentRuns } from './recent-runs.tsx';
import { SourceActions } from './source-actions.tsx';
import classes from './sources.module.css';
import { AddressWarning, SourceState } from './state-label.tsx';
import { explainState } from './states.ts';
import { LastSuccess, NextRun } from './times.tsx';
import { useRunInProgress } from './use-run.ts';
import { WithSource } from './with-source.tsx';
import { COLLECTION_LABELS, describeInterval } from './wording.ts';

function Fact({ name, wide, children }: { name: string; wide?: true; children: ReactNode }): ReactNode {
  return (
    <div data-wide={wide}>
      <dt>{name}</dt>
      <dd>{children}</dd>
    </div>
  );
}

function Health({ source }: { source: SourceDetails }): ReactNode {
  const running = useRunInProgress(source.id);
  const progress = `Reading ${running?.file?.name ?? 'its address'}. You can leave this page meanwhile.`;
  return (
    <div role="status" aria-label="State">
      <SourceState source={source} />
      <div>{running ? progress : explainState(source)}</div>
    </div>
  );
}

function SourceScreen({ source }: { source: SourceDetails }): ReactNode {
  const kind = useKindLabel(source.kind);
  return (
    <Page
      title={source.name}
      subtitle={kind}
      back={BACK_TO_SOURCES}
      actions={<SourceActions source={source} />}
    >
      <Card>
        <CardBody>
          <Health source={source} />
        </CardBody>
        <CardBody>
          <dl className={classes.facts}>
            <Fact name="Last success">
              <LastSuccess source={source} />
            </Fact>
            <Fact name="Next run">
              <NextRun source={source} />
            </Fact>
            {source.url && <Fact name="Time between runs">{describeInterval(source.intervalMinutes)}</Fact>}
            <Fact name="Goes to">{COLLECTION_LABELS[source.collection]}</Fact>
            <Fact name="Address" wide>
              {source.url ?? 'No address: fed by uploads'}
              <AddressWarning text={source.warning} />
            </Fact>
            {source.lastError && source.lastError !== source.problem && (
              <Fact name="Last error" wide>
                {source.lastError}
              </Fact>
            )}
          </dl>
        </CardBody>
      </Card>
      <RecentRuns id={source.id} />
    </Page>
  );
}

export function SourcePage(): ReactNode {
  return <WithSource>{(source) => <SourceScreen source={source} />}</WithSource>;
}
