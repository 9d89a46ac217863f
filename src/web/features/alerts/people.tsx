import { Menu } from '@mantine/core';
import { IconBuildingFactory2, IconChevronDown, IconLuggage, IconPhone } from '@tabler/icons-react';
import { type ReactNode, useRef, useState } from 'react';
import { Link } from 'react-router';
import type { Incident, Person, Phone, RollCallEdit, RollCallState } from '#shared/api/incidents.ts';
import { writtenDay } from '#shared/written-dates.ts';
import { watchAlertsAddress } from '#web/lib/address.ts';
import { api } from '#web/lib/api.ts';
import { counted, formatCount } from '#web/lib/format.ts';
import { useAction } from '#web/lib/forms/use-action.ts';
import { DottedList } from '#web/ui/badges.tsx';
import { ActionMenu, useMenu } from './action-menu.tsx';
import { Ago } from './incident-facts.tsx';
import classes from './people.module.css';
import { noticeUnchanged, useRereadIncidents } from './triage.ts';

const ANSWERS: [RollCallState, string][] = [
  ['safe', 'Safe'],
  ['affected', 'Affected'],
  ['not reached', 'Not reached'],
];

const labelOf = (state: RollCallState | null | undefined): string | undefined =>
  ANSWERS.find(([each]) => each === state)?.[1];

/** "Safe" no longer counts once something severe has happened again. Bad news stands. */
function isToAskAgain({ rollCall }: Person): boolean {
  return rollCall?.state === 'safe' && rollCall.isOutdated;
}

function answerOf(person: Person): RollCallState | null {
  return isToAskAgain(person) ? null : (person.rollCall?.state ?? null);
}

interface RollCall {
  /** Shown at once, before the server answers. */
  state: RollCallState | null;
  answer(state: RollCallState | null): void;
}

function useRollCall({ id, seen }: Incident, person: Person): RollCall {
  const { watchId, watchCollection } = person;
  const reread = useRereadIncidents();
  const sending = useRef<Promise<unknown>>(undefined);
  const save = useAction({
    overlaps: true,
    // One at a time, so that correcting a slip of the thumb doesn't clash with the slip.
    send(edit: RollCallEdit, key) {
      const answer = Promise.allSettled([sending.current]).then(() => api.answerRollCall(id, edit, key));
      sending.current = answer;
      return answer;
    },
    onSuccess: reread,
    onError(error) {
      noticeUnchanged(error);
      return reread();
    },
  });
  const pending = save.isPending ? save.variables : undefined;
  const was = pending ? pending.state : (person.rollCall?.state ?? null);
  return {
    state: pending ? pending.state : answerOf(person),
    answer: (state) => save.mutate({ watchId, watchCollection, state, was, seen }),
  };
}

/** Pressing the chosen answer again takes it back. */
function AnswerButtons({ name, state, answer }: RollCall & { name: string }): ReactNode {
  return (
    <fieldset className={classes.answers} aria-label={`Roll call: ${name}`}>
      {ANSWERS.map(([each, label]) => (
        <button
          key={each}
          type="button"
          className={classes.choice}
          aria-pressed={each === state}
          data-state={each === state ? each : undefined}
          onClick={() => answer(each === state ? null : each)}
        >
          {label}
        </button>
      ))}
    </fieldset>
  );
}

function AnswerMenu({ name, state, answer }: RollCall & { name: string }): ReactNode {
  const menu = useMenu();
  const label = labelOf(state) ?? 'Roll call';
  const button = (
    <button
      ref={menu.opener}
      type="button"
      className={classes.answer}
      data-state={state ?? undefined}
      aria-label={`${label}: ${name}`}
    >
      {label}
      {!state && <IconChevronDown size={14} aria-hidden />}
    </button>
  );
  return (
    <ActionMenu menu={menu} button={button}>
      <Menu.Label c="var(--wf-dimmed)">{name}</Menu.Label>
      {ANSWERS.map(([each, words]) => (
        <Menu.Item key={each} onClick={() => answer(each)}>
          {words}
        </Menu.Item>
      ))}
      {state && <Menu.Item onClick={() => answer(null)}>Take the answer back</Menu.Item>}
    </ActionMenu>
  );
}

const phoneIcon = <IconPhone size={18} aria-hidden />;

function PhoneWords({ phone: { label, number } }: { phone: Phone }): ReactNode {
  return (
    <span>
      {label && <bdi>{label} </bdi>}
      <bdi dir="ltr">{number}</bdi>
    </span>
  );
}

/** Dials the only number, or asks which. */
function CallButton({ person: { name, phones } }: { person: Person }): ReactNode {
  const menu = useMenu();
  const [first, second] = phones;
  if (!first) return null;
  if (!second) {
    return (
      <a href={`tel:${first.dial}`} className={classes.call} aria-label={`Call ${name}: ${first.number}`}>
        {phoneIcon}
      </a>
    );
  }
  const button = (
    <button ref={menu.opener} type="button" className={classes.call} aria-label={`Call ${name}`}>
      {phoneIcon}
    </button>
  );
  return (
    <ActionMenu menu={menu} button={button}>
      {phones.map((phone) => (
        <Menu.Item key={phone.dial} component="a" href={`tel:${phone.dial}`} leftSection={phoneIcon}>
          <PhoneWords phone={phone} />
        </Menu.Item>
      ))}
    </ActionMenu>
  );
}

function PhoneLinks({ phones }: { phones: Phone[] }): ReactNode {
  return (
    <div className={classes.phones}>
      {phones.map((phone) => (
        <a key={phone.dial} href={`tel:${phone.dial}`} className={classes.call}>
          {phoneIcon}
          <PhoneWords phone={phone} />
        </a>
      ))}
      {phones.length === 0 && 'No phone number'}
    </div>
  );
}

function whereabouts({ leg, presence, cameLater }: Person): string | null {
  if (!leg) return null;
  if (presence === 'coming') return `due in ${leg.place} on ${writtenDay(leg.from)}`;
  if (cameLater) return `came later, and left ${leg.place} on ${writtenDay(leg.to)}`;
  return presence === 'left' ? `left ${leg.place} on ${writtenDay(leg.to)}` : `in ${leg.place} now`;
}

/** Whether the watch's own words tell more than the numbers and the headcount that were read from them. */
function saysMore({ contact, phones, headcount }: Person): boolean {
  const wordsIn = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  const read = phones.map(({ label, number }) => `${label} ${number}`);
  const shown = new Set(wordsIn(`${read.join(' ')} ${headcount} people staff employees`));
  return wordsIn(contact).some((word) => !shown.has(word));
}

interface PeopleProps {
  incident: Incident;
  now: number;
  /** One line for each, with the numbers and the answers in menus. */
  isCompact?: boolean;
  /** How many are listed until the rest are asked for. */
  most?: number;
}

function PersonRow({ incident, person, now, isCompact }: PeopleProps & { person: Person }): ReactNode {
  const { watchId, watchCollection, name, km, otherShock, headcount, contact, phones, rollCall } = person;
  const answering = { name, ...useRollCall(incident, person) };
  // Nothing has happened yet to someone who is only warned against a trip.
  const isAsked = incident.kind !== 'advice' || person.presence !== 'coming' || rollCall !== null;
  const [Icon, noun] =
    watchCollection === 'sites' ? [IconBuildingFactory2, 'Site'] : [IconLuggage, 'Traveller'];
  const facts = [
    km !== null &&
      `${formatCount(Math.round(km))} km${otherShock ? ` from M\u00a0${otherShock.toFixed(1)}` : ''}`,
    headcount !== null &&
      (watchCollection === 'sites' || headcount > 1) &&
      counted(headcount, 'person', 'people'),
    whereabouts(person),
  ];

  return (
    <li className={classes.person} data-presence={person.presence}>
      <div className={classes.who}>
        <Link to={watchAlertsAddress(watchId)} title="All alerts of this watch">
          <Icon size={15} role="img" aria-label={noun} />
          <bdi>{name}</bdi>
        </Link>
        <span className={classes.where}>
          <DottedList items={facts} />
        </span>
        {saysMore(person) && (!isCompact || phones.length === 0) && (
          <p dir="auto" className={classes.contact}>
            {contact}
          </p>
        )}
        {isToAskAgain(person) && <p data-outdated>Was safe before the latest report. Ask again.</p>}
        {rollCall && answerOf(person) && !isCompact && (
          <p>
            {labelOf(rollCall.state)}, said {rollCall.by} <Ago at={rollCall.at} now={now} />
          </p>
        )}
      </div>
      {isCompact ? <CallButton person={person} /> : <PhoneLinks phones={phones} />}
      {isAsked && (isCompact ? <AnswerMenu {...answering} /> : <AnswerButtons {...answering} />)}
    </li>
  );
}

/** "1 affected · 2 safe · 3 to ask". Those who have not arrived yet are not waited for. */
export function Tally({ people }: { people: Person[] }): ReactNode {
  const answered = (state: RollCallState): number => people.filter((each) => answerOf(each) === state).length;
  const counts: [string, number][] = [
    ['affected', answered('affected')],
    ['not reached', answered('not reached')],
    ['safe', answered('safe')],
    ['to ask', people.filter((each) => !answerOf(each) && each.presence !== 'coming').length],
  ];
  return (
    <span className={classes.tally}>
      {counts
        .filter(([, count]) => count > 0)
        .map(([state, count]) => (
          <span key={state} data-count={state}>
            {formatCount(count)} {state}
          </span>
        ))}
    </span>
  );
}

/** Our sites and travellers, with their phone numbers and the roll call. */
export function People({ most = Number.POSITIVE_INFINITY, ...row }: PeopleProps): ReactNode {
  const [showsAll, setShowsAll] = useState(false);
  const { people } = row.incident;
  if (people.length === 0) return null;

  return (
    <div className={classes.people} data-compact={row.isCompact}>
      <ul aria-label="Our people">
        {people.slice(0, showsAll ? undefined : most).map((person) => (
          <PersonRow key={`${person.watchCollection} ${person.watchId}`} person={person} {...row} />
        ))}
      </ul>
      {people.length > most && (
        <button
          type="button"
          className={classes.rest}
          aria-expanded={showsAll}
          onClick={() => setShowsAll(!showsAll)}
        >
          {showsAll ? 'Show fewer' : `Show ${formatCount(people.length - most)} more`}
          <Tally people={people} />
        </button>
      )}
    </div>
  );
}
