import { expect, test } from 'vitest';
import { HOUR, MINUTE } from '#server/platform/time.ts';
import { follow, quietOf } from './follow.ts';

const FLOOD = {
  id: 'alert',
  watchSeq: 1,
  watchId: 'depot',
  watchCollection: 'sites',
  watchName: 'Depot',
  collection: 'scraped_events',
  itemId: 'flood',
  title: 'Flood',
  source: 'Hazards',
  link: null,
  date: null,
  reason: 'Flood, 3 km from Depot',
  confidence: 'strong',
};

const at = (level, more = {}) => ({
  ...FLOOD,
  level,
  condition: level === 'minor' ? 'minor' : null,
  isHistory: false,
  ...more,
});
const [minor, moderate, severe, extreme] = ['minor', 'moderate', 'severe', 'extreme'].map((level) =>
  at(level),
);
const ended = at('severe', { condition: 'ended' });
const unverified = at('severe', { condition: 'unverified' });
const old = (match) => ({ ...match, isHistory: true });
const lost = (cause, wasSent = false) => ({ cause, wasSent });
const moved = lost('item changed');
const failing = at('moderate', { collection: 'sources' });

const person = (changes) => ({ changes });
const dismiss = person({ status: 'dismissed' });
const assign = person({ assignee: 'ana@example.com' });
const write = person({ log: [{ at: '2031-01-01T00:00:00.000Z', by: 'ana@example.com', text: 'Called' }] });
const LATER = 'seven hours pass';

/** Takes the steps a minute apart, and answers the outcome of the last. */
function after(steps) {
  let time = Date.parse('2031-01-01T00:00:00Z');
  let outcome = { alert: null, notifies: false };
  for (const step of steps) {
    time += step === LATER ? 7 * HOUR : MINUTE;
    if (step.changes) {
      const alert = { ...outcome.alert, ...step.changes, handledBy: 'ana@example.com' };
      outcome = { alert: { ...alert, quiet: quietOf(alert) }, notifies: false };
    } else if (step !== LATER) {
      outcome = follow(outcome.alert ?? undefined, step, new Date(time).toISOString());
    }
  }
  return outcome;
}

test.each([
  // What happens, the steps, and then the status, why it is quiet, and whether the last step notifies.
  ['a new match', [severe], 'open', null, true],
  ['a new minor match', [minor], 'open', 'minor', false],
  ['a match in history', [old(severe)], 'open', 'history', false],
  ['the same match again', [severe, dismiss, severe], 'dismissed', null, false],
  ['it worsens', [severe, dismiss, extreme], 'open', null, true],
  ['it passes the threshold', [minor, moderate], 'open', null, true],
  ['it is verified', [unverified, dismiss, severe], 'open', null, true],
  ['it worsens, but is unverified', [minor, dismiss, unverified], 'dismissed', 'unverified', false],
  ['it eases a step', [severe, moderate], 'open', null, false],
  ['it wavers by a step', [severe, dismiss, moderate, severe], 'dismissed', null, false],
  ['it becomes minor', [severe, minor], 'open', 'minor', false],
  ['it ends', [severe, ended], 'open', 'ended', false],
  ['it is back from minor', [severe, dismiss, minor, severe], 'open', null, true],
  ['it is back from its end', [severe, dismiss, ended, severe], 'open', null, true],
  ['it is back from two steps down', [extreme, dismiss, moderate, extreme], 'open', null, true],
  ['it is back lower, and then worsens', [extreme, minor, moderate, dismiss, severe], 'open', null, true],
  ['it is soon back again', [severe, minor, severe, minor, severe], 'open', null, false],
  [
    'it is soon back again, and was dismissed',
    [severe, minor, severe, dismiss, minor, severe],
    'dismissed',
    null,
    false,
  ],
  ['it is soon back again, and worse', [severe, minor, severe, dismiss, minor, extreme], 'open', null, true],
  [
    'it is soon back again, and stays',
    [severe, minor, severe, dismiss, minor, severe, LATER, severe],
    'open',
    null,
    true,
  ],
  ['it is back again much later', [severe, minor, severe, dismiss, minor, LATER, severe], 'open', null, true],
  ['history is listed again', [old(severe), severe], 'open', 'history', false],
  ['history worsens', [old(severe), extreme], 'open', null, true],
  ['history that had ended is back', [old(ended), severe], 'open', null, true],
  ['an assigned one ends', [severe, assign, ended], 'open', null, false],
  ['an assigned one becomes minor', [severe, assign, minor], 'open', null, false],
  ['an assigned one ends, and is closed', [severe, assign, ended, dismiss], 'dismissed', 'ended', false],
  ['an assigned one is back', [severe, assign, ended, severe], 'open', null, true],
  ['an assigned one is withdrawn', [severe, assign, moved], 'open', 'withdrawn', false],
  ['its item is deleted', [severe, dismiss, lost('item deleted')], 'dismissed', 'withdrawn', false],
  ['its item moves away and back', [severe, dismiss, moved, severe], 'open', null, true],
  ['its item moves back twice', [severe, moved, severe, moved, severe], 'open', null, true],
  ['its item moves back, but has ended', [severe, moved, ended], 'open', 'ended', false],
  ['its watch is saved', [severe, old(severe)], 'open', null, false],
  ['the watch of a minor one is saved', [minor, old(minor)], 'open', 'minor', false],
  ['its watch no longer matches', [severe, lost('watch changed')], 'open', 'withdrawn', false],
  ['its watch matches again', [severe, lost('watch changed'), old(severe)], 'open', null, true],
  [
    'the watch of a dismissed one matches again',
    [severe, dismiss, lost('watch changed'), old(severe)],
    'dismissed',
    null,
    false,
  ],
  [
    'the watch of noted history matches again',
    [old(severe), write, lost('watch changed'), old(severe)],
    'open',
    'history',
    false,
  ],
  [
    'its threshold is raised',
    [moderate, old(at('moderate', { condition: 'minor' }))],
    'open',
    'minor',
    false,
  ],
  ['its threshold is lowered', [minor, old(at('minor', { condition: null }))], 'open', 'history', false],
  ['the watch of a noted one is deleted', [severe, write, lost('watch deleted')], 'open', 'withdrawn', false],
  ['the watch of a sent one is deleted', [severe, lost('watch deleted', true)], 'open', 'withdrawn', false],
  [
    'the source of a sent one recovers',
    [failing, lost('source recovered', true)],
    'open',
    'withdrawn',
    false,
  ],
])('%s', (_, steps, status, quiet, notifies) => {
  const outcome = after(steps);
  expect({ status: outcome.alert.status, quiet: outcome.alert.quiet, notifies: outcome.notifies }).toEqual({
    status,
    quiet,
    notifies,
  });
});

test.each([
  ['there never was a match', [moved]],
  ['its watch is deleted', [severe, dismiss, lost('watch deleted')]],
  ['it is history that its corrected watch does not match', [old(severe), lost('watch changed')]],
  ['its source recovers', [failing, lost('source recovered')]],
])('nothing stays of an alert that nobody wrote on or was told of, if %s', (_, steps) => {
  expect(after(steps).alert).toBeNull();
});

test('the level is the current one, and the worst is kept beside it', () => {
  expect(after([moderate, extreme, severe]).alert).toMatchObject({ level: 'severe', worstLevel: 'extreme' });
});

test('withdrawal changes nothing but that', () => {
  const { alert } = after([severe, write, assign]);
  const now = '2031-02-01T00:00:00.000Z';
  expect(follow(alert, lost('item deleted'), now).alert).toEqual({
    ...alert,
    quiet: 'withdrawn',
    withdrawal: { at: now, reason: 'The item was deleted.' },
  });
});

test('an alert remembers its level from before a new tier, until it is raised again', () => {
  const claim = (level) => at(level, { watchCollection: 'suppliers' });
  const regraded = [claim('moderate'), old(claim('severe'))];
  expect(after(regraded).alert.regradedFrom).toBe('moderate');
  expect(after([...regraded, old(claim('extreme')), claim('extreme')]).alert.regradedFrom).toBe('moderate');
  expect(after([...regraded, claim('extreme')]).alert).not.toHaveProperty('regradedFrom');
});
