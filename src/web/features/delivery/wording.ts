import type { ChannelKind, HookKind, Topic } from '#shared/api/delivery.ts';
import { DEFAULT_TLP, isWithin, type Tlp } from '#shared/tlp.ts';

export const KIND_LABELS: Record<ChannelKind, string> = {
  email: 'Email',
  slack: 'Slack',
  teams: 'Teams',
  webhook: 'Webhook',
};

export const ADDRESS_HINTS: Record<HookKind, string> = {
  slack: 'The incoming webhook of a Slack app.',
  teams: 'From a workflow that starts "When a Teams webhook request is received".',
  webhook: 'Your own receiver. It gets signed JSON by POST.',
};

export const TOPIC_LABELS: Record<Topic, string> = {
  alerts: 'Alerts',
  corrections: 'Withdrawn alerts',
  assignments: 'Assigned alerts',
  articles: 'Articles',
  digest: 'Daily summary',
  brief: 'Daily Brief',
  test: 'Test',
};

export function carriesAlerts(ceiling: Tlp): boolean {
  return isWithin(DEFAULT_TLP, ceiling);
}
