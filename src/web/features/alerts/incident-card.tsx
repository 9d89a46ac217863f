import { IconChevronDown, IconChevronUp } from '@tabler/icons-react';
import { type KeyboardEvent, type ReactNode, useRef, useState } from 'react';
import { Link } from 'react-router';
import type { Incident } from '#shared/api/incidents.ts';
import { incidentAddress } from '#shared/incidents.ts';
import { formatCount, formatTitle } from '#web/lib/format.ts';
import { ChoiceInput } from '#web/ui/choices.tsx';
import rowClasses from '#web/ui/row-heading.module.css';
import { FlawStatus } from './flaws/flaw-status.tsx';
import { type Actions, IncidentActions, type WriteHandle } from './incident-actions.tsx';
import classes from './incident-card.module.css';
import {
  describeShocks,
  Entities,
  Handlers,
  IncidentBadges,
  IncidentReason,
  Level,
  leadOf,
  OtherWatches,
  Outlets,
  PortalLink,
  Shocks,
  When,
} from './incident-facts.tsx';
import { Log, latestNotes } from './notes.tsx';
import { People } from './people.tsx';

/** How much a card lists, so that on a phone it fits the first screen. Its page has the rest. */
const ROOM = {
  phone: { people: 3, notes: 1 },
  wide: { people: 6, notes: 3 },
};

type Detail = 'shocks' | 'log';

interface IncidentCardProps {
  incident: Incident;
  actions: Actions;
  now: number;
  isPhone: boolean;
  /** A link named it. */
  isLinked: boolean;
  isSelected: boolean;
  onToggle: () => void;
  onKeyDown: (event: KeyboardEvent, write: () => void) => void;
}

export function IncidentCard(card: IncidentCardProps): ReactNode {
  const { incident, actions, now, isPhone, isLinked, isSelected, onToggle, onKeyDown } = card;
  const { id, kind, level, status, quiet, alerts, cve, shocks, log } = incident;
  const [detail, setDetail] = useState<Detail | null>(null);
  const writing = useRef<WriteHandle>(null);
  const room = ROOM[isPhone ? 'phone' : 'wide'];
  const title = formatTitle(incident.title);
  const lead = leadOf(incident);
  const isOneLine = kind === 'old entries';
  const shockWords = describeShocks(shocks);

  const unfolder = (name: Detail, label: string): ReactNode => (
    <button
      type="button"
      aria-expanded={detail === name}
      onClick={() => setDetail(detail === name ? null : name)}
    >
      {label}
      {detail === name ? <IconChevronUp size={14} aria-hidden /> : <IconChevronDown size={14} aria-hidden />}
    </button>
  );

  return (
    <li
      className={classes.card}
      data-incident={id}
      data-level={quiet === null && status === 'open' ? level : undefined}
      data-dimmed={quiet !== null || status === 'dismissed' || undefined}
      aria-current={isLinked || undefined}
      onKeyDown={(event) => onKeyDown(event, () => writing.current?.write())}
    >
      <ChoiceInput type="checkbox" aria-label={`Select ${title}`} checked={isSelected} onChange={onToggle} />
      <div className={classes.summary}>
        <div className={rowClasses.heading}>
          <Level of={incident} />
          <h2 dir="auto">
            <Link to={incidentAddress(incident.id)}>{title}</Link>
          </h2>
          <IncidentBadges incident={incident} myEmail={actions.myEmail} />
        </div>
        {!isOneLine && <IncidentReason incident={incident} now={now} />}
        {!isOneLine && <Entities alerts={alerts} />}
        <div className={classes.facts}>
          {isOneLine ? (
            <Link to={incidentAddress(incident.id)}>Show them</Link>
          ) : (
            <>
              <When incident={incident} now={now} />
              <PortalLink alert={lead} />
              {isPhone ? (
                !shockWords && <bdi className={classes.source}>{incident.source}</bdi>
              ) : (
                <Outlets alerts={alerts} />
              )}
            </>
          )}
          {!isPhone && <OtherWatches incident={incident} />}
        </div>
      </div>
      <div className={classes.body}>
        <People incident={incident} now={now} isCompact={isPhone} most={room.people} />
        {cve && !lead.withdrawal && <FlawStatus cve={cve} />}
        {detail !== 'log' && <Log entries={latestNotes(incident, room.notes)} isClipped />}
        <div className={classes.facts}>
          {shockWords && unfolder('shocks', shockWords)}
          {(log.length > 1 || log[0]?.kind === 'note') && unfolder('log', `Log (${formatCount(log.length)})`)}
          <Handlers incident={incident} myEmail={actions.myEmail} now={now} />
        </div>
        {detail === 'shocks' && <Shocks shocks={shocks} />}
        {detail === 'log' && <Log entries={log} />}
      </div>
      <IncidentActions ref={writing} incident={incident} actions={actions} />
    </li>
  );
}
