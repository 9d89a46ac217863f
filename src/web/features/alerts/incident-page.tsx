import { Group } from '@mantine/core';
import { IconDots } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { useParams } from 'react-router';
import type { Alert, AlertStatus } from '#shared/api/alerts.ts';
import type { Incident } from '#shared/api/incidents.ts';
import { hasStatus } from '#web/lib/api/request.ts';
import { api } from '#web/lib/api.ts';
import { counted, formatCount, formatTitle, useNow } from '#web/lib/format.ts';
import { useAction } from '#web/lib/forms/use-action.ts';
import { useSession } from '#web/lib/session.ts';
import { IconButton, SmallButton } from '#web/ui/buttons.tsx';
import { Card, CardBody } from '#web/ui/card.tsx';
import { Page } from '#web/ui/page.tsx';
import rowClasses from '#web/ui/row-heading.module.css';
import { Failure, InlineError, Loaded } from '#web/ui/states.tsx';
import { ActionMenu, useMenu } from './action-menu.tsx';
import { POLL_MS } from './alert-bell.tsx';
import { ExcludeItem, useWriting } from './alert-items.tsx';
import { FlawStatus } from './flaws/flaw-status.tsx';
import { type Actions, DeedItems, IncidentActions, statusDeeds, useActions } from './incident-actions.tsx';
import cardClasses from './incident-card.module.css';
import {
  Ago,
  AlertBadges,
  describeShocks,
  Entities,
  Handlers,
  IncidentBadges,
  IncidentReason,
  Level,
  leadOf,
  Outlets,
  PortalLink,
  Reason,
  Shocks,
  WatchLink,
  When,
} from './incident-facts.tsx';
import classes from './incident-page.module.css';
import { Log } from './notes.tsx';
import { People, Tally } from './people.tsx';
import { noticeUnchanged, useRereadIncidents, useTriage } from './triage.ts';

const BACK = { label: 'Alerts', to: '/alerts' };
const ALERTS_AT_FIRST = 10;

interface AlertsProps {
  incident: Incident;
  actions: Actions;
  now: number;
}

/** One watch's match, which can be closed or excluded without the others. */
function AlertRow({ alert, incident, actions, now }: AlertsProps & { alert: Alert }): ReactNode {
  const menu = useMenu();
  const writing = useWriting(alert, menu);
  const reread = useRereadIncidents();
  const change = useAction({
    send: (status: AlertStatus, key) =>
      api.changeAlerts(
        { ids: [alert.id], changes: { status }, versions: { [alert.id]: alert.version } },
        key,
      ),
    onSuccess: reread,
    onError(error) {
      noticeUnchanged(error);
      return reread();
    },
  });
  const title = formatTitle(alert.title);
  // The people and the shocks above tell the rest.
  const isBrief = incident.kind === 'event' && !alert.withdrawal;
  const label = `Handle only ${title}, for ${alert.watchName}`;

  return (
    <li>
      <div className={cardClasses.summary}>
        <div className={rowClasses.heading}>
          <Level of={alert} />
          <h3 dir="auto">{title}</h3>
          <AlertBadges alert={alert} />
        </div>
        {!isBrief && <Reason alert={alert} now={now} />}
        {alert.collection === 'kev' && <Entities alerts={[alert]} />}
        <div className={cardClasses.facts}>
          <Ago at={alert.date ?? alert.raisedAt} now={now} />
          <WatchLink alert={alert} />
          {!isBrief && <PortalLink alert={alert} />}
          {!isBrief && <Outlets alerts={[alert]} />}
        </div>
      </div>
      <ActionMenu
        menu={menu}
        button={<IconButton ref={menu.opener} icon={IconDots} iconSize={18} size={30} label={label} />}
      >
        <DeedItems deeds={statusDeeds([alert], change.mutate)} />
        {writing.items}
        <ExcludeItem alerts={[alert]} menu={menu} exclude={actions.exclude} />
      </ActionMenu>
    </li>
  );
}

function Alerts({ incident, actions, now }: AlertsProps): ReactNode {
  const { alerts, alertCount } = incident;
  const [showsAll, setShowsAll] = useState(false);
  const toggle = alerts.length > ALERTS_AT_FIRST && (
    <SmallButton aria-expanded={showsAll} onClick={() => setShowsAll(!showsAll)}>
      {showsAll
        ? 'Show fewer'
        : `Show ${alerts.length < alertCount ? 'the first' : 'all'} ${formatCount(alerts.length)}`}
    </SmallButton>
  );
  return (
    <Card title={counted(alertCount, 'alert')} actions={toggle}>
      <ul className={classes.alerts}>
        {alerts.slice(0, showsAll ? undefined : ALERTS_AT_FIRST).map((alert) => (
          <AlertRow key={alert.id} alert={alert} incident={incident} actions={actions} now={now} />
        ))}
      </ul>
    </Card>
  );
}

function IncidentView({ stored, children }: { stored: Incident; children: ReactNode }): ReactNode {
  const myEmail = useSession().data?.user?.email ?? '';
  const triage = useTriage(myEmail);
  const [actions, dialogs] = useActions(myEmail, triage);
  const now = useNow();
  const incident = triage.ahead(stored);
  const { kind, alerts, people, shocks, log, cve } = incident;
  const lead = leadOf(incident);
  const shockWords = describeShocks(shocks);

  return (
    <Page title={formatTitle(incident.title)} back={BACK}>
      {children}
      <Card>
        <div className={classes.top}>
          <div className={cardClasses.summary}>
            <Group gap="4px 8px">
              <Level of={incident} />
              <IncidentBadges incident={incident} myEmail={myEmail} />
              <div className={cardClasses.facts}>
                <When incident={incident} now={now} />
                <PortalLink alert={lead} />
                {kind !== 'old entries' && !shockWords && <Outlets alerts={alerts} />}
                <Handlers incident={incident} myEmail={myEmail} now={now} />
              </div>
            </Group>
            <IncidentReason incident={incident} now={now} />
            {kind !== 'old entries' && <Entities alerts={alerts} />}
            {cve && !lead.withdrawal && <FlawStatus cve={cve} />}
          </div>
          <IncidentActions incident={incident} actions={actions} />
          <div className={classes.done}>
            <span role="status">{triage.last}</span>
            {triage.canUndo && <SmallButton onClick={triage.undo}>Undo</SmallButton>}
          </div>
        </div>
      </Card>
      {people.length > 0 && (
        <Card title="Our people" actions={<Tally people={people} />}>
          <People incident={incident} now={now} />
        </Card>
      )}
      <div className={classes.columns}>
        <Card
          title="Log"
          actions={<SmallButton onClick={() => actions.writeNote([incident])}>Add note</SmallButton>}
        >
          <CardBody>
            <Log entries={log} />
          </CardBody>
        </Card>
        <div>
          {shockWords && (
            <Card title={shockWords}>
              <CardBody>
                <Shocks shocks={shocks} />
              </CardBody>
            </Card>
          )}
          <Alerts incident={incident} actions={actions} now={now} />
        </div>
      </div>
      {dialogs}
    </Page>
  );
}

const GONE = 'This incident no longer exists. Its watch may have been deleted.';

export function IncidentPage(): ReactNode {
  const { id = '' } = useParams();
  const query = useQuery({
    queryKey: ['alerts', 'incident', id],
    queryFn: () => api.incident(id),
    refetchInterval: POLL_MS,
  });
  const isGone = hasStatus(query.error, 404);

  // The phone numbers stay on screen when the connection drops.
  if (query.data) {
    return (
      <IncidentView stored={query.data}>
        {query.error && (
          <InlineError message={isGone ? GONE : `This may be out of date. ${query.error.message}`} />
        )}
      </IncidentView>
    );
  }
  return (
    <Page title="Incident" back={BACK}>
      <Card>
        {isGone ? (
          <Failure message={GONE} />
        ) : (
          <Loaded query={query} what="the incident">
            {() => null}
          </Loaded>
        )}
      </Card>
    </Page>
  );
}
