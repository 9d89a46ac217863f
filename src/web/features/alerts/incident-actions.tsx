import { Menu } from '@mantine/core';
import {
  IconArrowBackUp,
  IconCheck,
  IconDots,
  IconEye,
  IconNote,
  IconUser,
  IconX,
  type TablerIcon,
} from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, type Ref, useImperativeHandle, useState } from 'react';
import type { Alert, AlertStatus } from '#shared/api/alerts.ts';
import type { Incident, IncidentChanges } from '#shared/api/incidents.ts';
import { isAtLeast } from '#shared/feeds/events.ts';
import { api } from '#web/lib/api.ts';
import { AddToBriefItem } from '#web/ui/add-to-brief.tsx';
import { BusyButton, IconButton, SmallButton } from '#web/ui/buttons.tsx';
import { Picker } from '#web/ui/choices.tsx';
import { ActionMenu, useMenu } from './action-menu.tsx';
import { ExcludeItem, useWriting } from './alert-items.tsx';
import { ExclusionDialog } from './exclusion-dialog.tsx';
import classes from './incident-card.module.css';
import { isNewFor, leadOf } from './incident-facts.tsx';
import { NoteDialog } from './notes.tsx';
import type { Triage } from './triage.ts';

export interface Actions extends Pick<Triage, 'isAcknowledging'> {
  myEmail: string;
  /** Whom an incident can be assigned to. */
  assignees: string[];
  change(incidents: Incident[], changes: IncidentChanges): void;
  writeNote(incidents: Incident[]): void;
  exclude(alert: Alert): void;
}

/** Also gives the dialogs that they open. `moveFocus` is called when a status is set or a note's dialog closes. */
export function useActions(
  myEmail: string,
  triage: Triage,
  moveFocus?: (incidents: Incident[], changes: IncidentChanges) => void,
): [Actions, ReactNode] {
  const { data } = useQuery({ queryKey: ['assignees'], queryFn: api.alertAssignees, staleTime: 60_000 });
  const [noted, writeNote] = useState<Incident[] | null>(null);
  const [excluding, exclude] = useState<Alert | null>(null);

  function change(incidents: Incident[], changes: IncidentChanges): void {
    if (changes.status) moveFocus?.(incidents, changes);
    triage.change(incidents, changes);
  }

  function closeNote(changes: IncidentChanges = {}): void {
    writeNote(null);
    moveFocus?.(noted ?? [], changes);
  }

  const dialogs = (
    <>
      {excluding && <ExclusionDialog alert={excluding} onClose={() => exclude(null)} />}
      {noted && <NoteDialog incidents={noted} save={triage.save} onClose={closeNote} />}
    </>
  );
  const { isAcknowledging } = triage;
  return [{ myEmail, assignees: data?.items ?? [], isAcknowledging, change, writeNote, exclude }, dialogs];
}

export interface Deed {
  label: string;
  icon: TablerIcon;
  run(): void;
}

const VERBS: [AlertStatus, string, TablerIcon][] = [
  ['open', 'Reopen', IconArrowBackUp],
  ['confirmed', 'Confirm', IconCheck],
  ['dismissed', 'Dismiss', IconX],
];

/** One for each status that would change something. */
export function statusDeeds(things: { status: AlertStatus }[], set: (status: AlertStatus) => void): Deed[] {
  return VERBS.filter(([status]) => things.some((thing) => thing.status !== status)).map(
    ([status, label, icon]) => ({ label, icon, run: () => set(status) }),
  );
}

export function DeedItems({ deeds }: { deeds: Deed[] }): ReactNode {
  return deeds.map(({ label, icon: Icon, run }) => (
    <Menu.Item key={label} leftSection={<Icon size={16} aria-hidden />} onClick={run}>
      {label}
    </Menu.Item>
  ));
}

function awaitsAcknowledgement(incident: Incident, myEmail: string): boolean {
  const { status, quiet, acknowledged } = incident;
  return isNewFor(incident, myEmail) || (status === 'open' && !quiet && !acknowledged);
}

/** What can be done to one incident or to a selection alike. */
function deedsFor(
  incidents: Incident[],
  actions: Actions,
): Record<'acknowledge' | 'statuses', Deed[]> & { note: Deed } {
  const acknowledge = {
    label: 'Acknowledge',
    icon: IconEye,
    run: () => actions.change(incidents, { acknowledge: true }),
  };
  return {
    acknowledge: incidents.some((each) => awaitsAcknowledgement(each, actions.myEmail)) ? [acknowledge] : [],
    statuses: statusDeeds(incidents, (status) => actions.change(incidents, { status })),
    note: { label: 'Add note', icon: IconNote, run: () => actions.writeNote(incidents) },
  };
}

const MIXED = 'mixed';

export function SelectionActions({
  incidents,
  actions,
}: {
  incidents: Incident[];
  actions: Actions;
}): ReactNode {
  const { acknowledge, statuses, note } = deedsFor(incidents, actions);
  const [assignee = '', ...others] = new Set(incidents.map((incident) => incident.assignee ?? ''));
  const emails = new Set([...actions.assignees, assignee].filter(Boolean));

  return (
    <>
      {[...acknowledge, ...statuses, note].map(({ label, run }) => (
        <SmallButton key={label} onClick={run}>
          {label}
        </SmallButton>
      ))}
      <Picker
        size="xs"
        w={144}
        aria-label="Assigned to"
        data={[
          ...(others.length > 0 ? [{ value: MIXED, label: 'Assign to…', disabled: true }] : []),
          { value: '', label: 'Unassigned' },
          ...emails,
        ]}
        value={others.length > 0 ? MIXED : assignee}
        onChange={(email) => actions.change(incidents, { assignee: email || null })}
      />
    </>
  );
}

function AssigneeItems({ incident, actions }: { incident: Incident; actions: Actions }): ReactNode {
  const { myEmail, assignees } = actions;
  const choices = [...new Set([myEmail, ...assignees, null])].filter((email) => email !== incident.assignee);
  return (
    <>
      <Menu.Label c="var(--wf-dimmed)">Assign to</Menu.Label>
      {choices.map((assignee) => (
        <Menu.Item key={assignee} onClick={() => actions.change([incident], { assignee })}>
          {assignee === myEmail ? 'Me' : (assignee ?? 'Nobody')}
        </Menu.Item>
      ))}
    </>
  );
}

export interface WriteHandle {
  write(): void;
}

interface IncidentActionsProps {
  incident: Incident;
  actions: Actions;
  /** For the shortcut key. */
  ref?: Ref<WriteHandle>;
}

/** One main action, and the rest in a menu. A wide screen repeats the statuses beside them. */
export function IncidentActions({ incident, actions, ref }: IncidentActionsProps): ReactNode {
  const menu = useMenu();
  const drafted = incident.alerts.find(({ advisoryId }) => advisoryId && advisoryId === incident.advisoryId);
  const writing = useWriting(drafted ?? leadOf(incident), menu, incident.seen);
  useImperativeHandle(ref, () => writing);

  const { acknowledge, statuses, note } = deedsFor([incident], actions);
  // Never one that closes it: a second tap on Acknowledge would land on that.
  const main = acknowledge[0] ?? (incident.status === 'open' ? note : (statuses[0] ?? note));
  const isUrgent = acknowledge.length > 0 && isAtLeast(incident.level, 'severe');
  const beside = statuses.filter((deed) => deed !== main);
  const assignees = <AssigneeItems incident={incident} actions={actions} />;

  return (
    <div className={classes.actions}>
      <BusyButton
        busy={actions.isAcknowledging(incident)}
        size="xs"
        variant={isUrgent ? 'filled' : 'default'}
        className={classes.main}
        onClick={main.run}
      >
        {main.label}
      </BusyButton>
      {beside.map(({ label, run }) => (
        <SmallButton key={label} visibleFrom="sm" onClick={run}>
          {label}
        </SmallButton>
      ))}
      <ActionMenu
        menu={menu}
        button={
          <IconButton
            ref={menu.opener}
            className={classes.more}
            icon={IconDots}
            iconSize={18}
            size={30}
            label="More actions"
          />
        }
      >
        <DeedItems deeds={main === note ? beside : [...beside, note]} />
        <Menu.Item
          leftSection={<IconUser size={16} aria-hidden />}
          closeMenuOnClick={false}
          onClick={() => menu.turnTo({ name: 'assign', items: assignees })}
        >
          Assign to…
        </Menu.Item>
        {incident.kind !== 'source' && (
          <>
            <Menu.Divider />
            <AddToBriefItem subject={{ kind: 'incident', id: incident.id }} />
          </>
        )}
        {/* Old entries are many flaws. Each has these items of its own, on the incident's page. */}
        {incident.kind !== 'old entries' && writing.items}
        <ExcludeItem alerts={incident.alerts} menu={menu} exclude={actions.exclude} />
      </ActionMenu>
    </div>
  );
}
