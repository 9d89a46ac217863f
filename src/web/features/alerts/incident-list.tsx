import { Kbd } from '@mantine/core';
import { getHotkeyHandler, useMediaQuery } from '@mantine/hooks';
import { type KeyboardEvent, type ReactNode, useRef, useState } from 'react';
import { useNavigate } from 'react-router';
import type { Incident, IncidentChanges } from '#shared/api/incidents.ts';
import { incidentAddress } from '#shared/incidents.ts';
import { useNow } from '#web/lib/format.ts';
import { toggled } from '#web/lib/forms/use-form.ts';
import { SmallButton } from '#web/ui/buttons.tsx';
import { Choice } from '#web/ui/choices.tsx';
import classes from './inbox.module.css';
import type { InboxView } from './inbox-view.tsx';
import { SelectionActions, useActions } from './incident-actions.tsx';
import { IncidentCard } from './incident-card.tsx';
import { useTriage } from './triage.ts';

function Keys(): ReactNode {
  return (
    <p className={classes.keys}>
      <Kbd>j</Kbd> <Kbd>k</Kbd> move, <Kbd>o</Kbd> open, <Kbd>x</Kbd> select, <Kbd>a</Kbd> acknowledge,{' '}
      <Kbd>c</Kbd> confirm, <Kbd>d</Kbd> dismiss, <Kbd>n</Kbd> note, <Kbd>m</Kbd> assign to me, <Kbd>w</Kbd>{' '}
      write, <Kbd>u</Kbd> undo
    </p>
  );
}

/** The keys work only inside a card, so they never get in the way of typing or of a screen reader (WCAG 2.1.4). */
function isShortcut({ ctrlKey, metaKey, altKey, target, currentTarget }: KeyboardEvent): boolean {
  if (ctrlKey || metaKey || altKey || !(target instanceof Element)) return false;
  // React also brings the keys of a card's menus and dialogs here.
  return currentTarget.contains(target) && target.matches('a, button, [type=checkbox]');
}

interface IncidentListProps {
  stored: Incident[];
  view: InboxView;
  empty: ReactNode;
}

export function IncidentList({
  stored,
  view: { tab, linkedId, myEmail },
  empty,
}: IncidentListProps): ReactNode {
  const triage = useTriage(myEmail);
  const [actions, dialogs] = useActions(myEmail, triage, focusAfter);
  const now = useNow();
  const navigate = useNavigate();
  const isPhone = useMediaQuery('(width < 40em)', false, { getInitialValueInEffect: false });
  const list = useRef<HTMLUListElement>(null);
  const selectAll = useRef<HTMLInputElement>(null);
  const [selectedIds, setSelectedIds] = useState<string[]>([]);

  const belongs = ({ id, status }: Incident): boolean =>
    id === linkedId || [status, 'all'].includes(tab.filter.status);
  const incidents = stored.map(triage.ahead).filter(belongs);
  const selected = incidents.filter(({ id }) => selectedIds.includes(id));
  const isAllSelected = selected.length > 0 && selected.length === incidents.length;
  const toggle = ({ id }: Incident): void => setSelectedIds((ids) => toggled(ids, id));

  function focusOn(incident: Incident | undefined): void {
    const selector = incident && `[data-incident="${CSS.escape(incident.id)}"] > input`;
    const checkbox = selector ? list.current?.querySelector<HTMLElement>(selector) : null;
    (checkbox ?? selectAll.current)?.focus();
  }

  /** Moves the focus to the nearest card that stays in the list, ready for the next key. */
  function focusAfter(changed: Incident[], changes: IncidentChanges): void {
    const ids = changed.map(({ id }) => id);
    const stays = (each: Incident): boolean => !ids.includes(each.id) || belongs({ ...each, ...changes });
    const first = incidents.findIndex(({ id }) => ids.includes(id));
    focusOn(incidents.slice(first).find(stays) ?? incidents.findLast(stays));
  }

  function undo(): void {
    // The button is about to go, and the focus would go with it.
    selectAll.current?.focus();
    triage.undo();
  }

  function pressKey(event: KeyboardEvent, incident: Incident, index: number, write: () => void): void {
    if (!isShortcut(event)) return;
    const targets = selected.includes(incident) ? selected : [incident];
    const moves: Record<string, () => void> = {
      j: () => focusOn(incidents[index + 1] ?? incident),
      k: () => focusOn(incidents[index - 1] ?? incident),
    };
    const deeds: Record<string, () => void> = {
      o: () => navigate(incidentAddress(incident.id)),
      x: () => toggle(incident),
      a: () => actions.change(targets, { acknowledge: true }),
      c: () => actions.change(targets, { status: 'confirmed' }),
      d: () => actions.change(targets, { status: 'dismissed' }),
      m: () => actions.change(targets, { assignee: myEmail }),
      n: () => actions.writeNote(targets),
      w: write,
      u: triage.undo,
    };
    // Holding a key down must not dismiss or confirm one incident after another.
    const run = moves[event.key] ?? (event.repeat ? undefined : deeds[event.key]);
    if (!run) return;
    event.preventDefault();
    run();
  }

  return (
    <div className={classes.incidents}>
      <fieldset
        className={classes.selection}
        aria-label="Selection"
        data-idle={selected.length === 0 && !triage.last}
        data-empty={stored.length === 0}
      >
        <Choice
          label="Select all"
          ref={selectAll}
          type="checkbox"
          checked={isAllSelected}
          onKeyDown={getHotkeyHandler([['u', triage.undo]])}
          onChange={() => setSelectedIds(isAllSelected ? [] : incidents.map(({ id }) => id))}
        />
        {selected.length > 0 && (
          <>
            <strong>{selected.length} selected</strong>
            <SelectionActions incidents={selected} actions={actions} />
          </>
        )}
        <span role="status">{triage.last}</span>
        {triage.canUndo && <SmallButton onClick={undo}>Undo</SmallButton>}
        {selected.length === 0 && !triage.last && <Keys />}
      </fieldset>
      {incidents.length === 0 ? (
        empty
      ) : (
        <ul ref={list} className={classes.list} aria-label="Alerts">
          {incidents.map((incident, index) => (
            <IncidentCard
              key={incident.id}
              incident={incident}
              actions={actions}
              now={now}
              isPhone={isPhone}
              isLinked={incident.id === linkedId}
              isSelected={selected.includes(incident)}
              onToggle={() => toggle(incident)}
              onKeyDown={(event, write) => pressKey(event, incident, index, write)}
            />
          ))}
        </ul>
      )}
      {dialogs}
    </div>
  );
}
