import { Group } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import type { Flaw, FlawFilters } from '#shared/api/flaws.ts';
import { FLAWS_ADDRESS, ownersOf } from '#shared/flaws.ts';
import { cut } from '#shared/text.ts';
import { useAddressState, usePaging } from '#web/lib/address.ts';
import { flawsApi } from '#web/lib/api/flaws.ts';
import { useSteadyQuery } from '#web/lib/api.ts';
import { formatCount } from '#web/lib/format.ts';
import { useSession } from '#web/lib/session.ts';
import { Badge } from '#web/ui/badges.tsx';
import { SmallButton } from '#web/ui/buttons.tsx';
import { Card } from '#web/ui/card.tsx';
import { Checkbox } from '#web/ui/choices.tsx';
import { CellDetail, type Column, PagedTable } from '#web/ui/data-table.tsx';
import { EntityLink } from '#web/ui/entity-link.tsx';
import { TextFilter } from '#web/ui/filters.tsx';
import { Page } from '#web/ui/page.tsx';
import { Empty, Loaded } from '#web/ui/states.tsx';
import { Tab, Tabs } from '#web/ui/tabs.tsx';
import { AlertsTabs } from '../alerts-tabs.tsx';
import { FlawDialog } from './flaw-dialog.tsx';
import { AdvisoryLink, dateOf, OverdueBadge, StateBadge } from './flaw-facts.tsx';
import classes from './flaws.module.css';

const ROWS_PER_PAGE = 25;
const PRODUCTS_NAMED = 2;
const LONGEST_NOTE = 160;

interface View {
  stage: NonNullable<FlawFilters['stage']>;
  label: string;
  empty: string;
  about?: string;
}

const TO_DO: View = { stage: 'open', label: 'To do', empty: 'No vulnerability is waiting for work.' };
const VIEWS: View[] = [
  TO_DO,
  { stage: 'overdue', label: 'Overdue', empty: 'Nothing is overdue.' },
  { stage: 'mitigated', label: 'Mitigated', empty: 'No mitigated vulnerability is waiting for its patch.' },
  { stage: 'closed', label: 'Closed', empty: 'None has been patched or ruled out yet.' },
  {
    stage: 'old',
    label: 'Old entries',
    empty: 'There are no old entries.',
    about:
      'These were in the catalogue before the product was watched. None is due until someone marks it as affected, or gives it an owner or a due date.',
  },
  { stage: 'all', label: 'All', empty: 'None of our products has a flaw that is known to be exploited.' },
];

function titleOf(flaw: Flaw): ReactNode {
  const { cve, name, ransomware, note } = flaw;
  return (
    <>
      <div className={classes.badges}>
        <EntityLink entity={{ type: 'cve', value: cve }} />
        {ransomware && <Badge>Used by ransomware</Badge>}
      </div>
      {name && <CellDetail>{name}</CellDetail>}
      {note && <CellDetail>Note: {cut(note, LONGEST_NOTE)}</CellDetail>}
      <CellDetail>
        <AdvisoryLink flaw={flaw} />
      </CellDetail>
    </>
  );
}

function productsOf({ products, productCount }: Flaw): ReactNode {
  const more = productCount - PRODUCTS_NAMED;
  return (
    <>
      {products.slice(0, PRODUCTS_NAMED).map(({ id, name, confidence }) => (
        <div key={id}>
          <EntityLink entity={{ type: 'product', value: id, name }} />
          {confidence === 'possible' && ' (possibly)'}
        </div>
      ))}
      {more > 0 && `and ${formatCount(more)} more`}
    </>
  );
}

function standingOf(flaw: Flaw): ReactNode {
  return (
    <div className={classes.badges}>
      <StateBadge flaw={flaw} />
      <OverdueBadge flaw={flaw} />
      <CellDetail>{dateOf(flaw)}</CellDetail>
    </div>
  );
}

const COLUMNS: Column<Flaw>[] = [
  { heading: 'Vulnerability', look: 'title', cell: titleOf },
  { heading: 'State', width: '22%', look: 'actions', cell: standingOf },
  { heading: 'Our products', width: '17%', look: 'dimmed', cell: productsOf },
  { heading: 'Owner', width: '19%', look: 'dimmed', cell: ownersOf },
];

export function FlawsPage(): ReactNode {
  const [parameters, change] = useAddressState();
  const paging = usePaging(ROWS_PER_PAGE);
  const email = useSession().data?.user?.email;
  const [edited, setEdited] = useState<Flaw>();

  const view = VIEWS.find(({ stage }) => stage === parameters.get('stage')) ?? TO_DO;
  const [q, owner, watchId] = ['q', 'owner', 'watchId'].map((name) => parameters.get(name) || undefined);
  const asked = { stage: view.stage, q, owner, watchId, ...paging.range };
  const query = useSteadyQuery(['alerts', 'flaws', asked], () => flawsApi.list(asked));
  const narrow = (filters: FlawFilters): void => change({ ...filters, page: undefined });

  function addressOf({ stage }: View): string {
    const next = new URLSearchParams(parameters);
    next.delete('page');
    next.set('stage', stage);
    return `${FLAWS_ADDRESS}?${next}`;
  }

  const action: Column<Flaw> = {
    heading: 'Action',
    width: '6.5rem',
    look: 'action',
    cell: (flaw) => (
      <SmallButton aria-label={`Update ${flaw.cve}`} onClick={() => setEdited(flaw)}>
        Update
      </SmallButton>
    ),
  };

  return (
    <Page
      title="Vulnerabilities"
      subtitle="The exploited flaws in our products, and what we are doing about each."
    >
      <Card>
        <div className={classes.tabs}>
          <AlertsTabs />
          <Tabs label="Stages">
            {VIEWS.map((each) => (
              <Tab
                key={each.stage}
                label={each.label}
                to={addressOf(each)}
                count={query.data?.counts[each.stage]}
                isCurrent={each === view}
              />
            ))}
          </Tabs>
        </div>
        <div className={classes.toolbar}>
          <Group flex="0 1 22rem">
            <TextFilter text={q ?? ''} onChange={(text) => narrow({ q: text })} />
          </Group>
          <Checkbox
            label={owner && owner !== email ? `Only those of ${owner}` : 'Only mine'}
            value={owner !== undefined}
            onChange={(isOn) => narrow({ owner: isOn ? email : undefined })}
          />
          {watchId && (
            <Checkbox label="Only one product’s" value onChange={() => narrow({ watchId: undefined })} />
          )}
          {view.about && <p>{view.about}</p>}
        </div>
        <Loaded query={query} what="vulnerabilities">
          {({ items, total }) => (
            <PagedTable
              label="Vulnerabilities"
              columns={[...COLUMNS, action]}
              items={items.map((flaw) => ({ ...flaw, id: flaw.cve }))}
              total={total}
              paging={paging}
              empty={
                <Empty message={q || owner || watchId ? 'None here matches the filters.' : view.empty} />
              }
            />
          )}
        </Loaded>
      </Card>
      {edited && <FlawDialog flaw={edited} onClose={() => setEdited(undefined)} />}
    </Page>
  );
}
