import type { ReactNode } from 'react';
import type { Outcome } from '#shared/api/delivery.ts';
import { Badge } from './badges.tsx';

export function DeliveryBadge({ status, accepted, outcome }: Outcome): ReactNode {
  if (status === 'sent') return <Badge tone="success">{accepted ? 'Accepted' : 'Sent'}</Badge>;
  if (status === 'failed') return <Badge tone="error">Failed</Badge>;
  if (status === 'dropped') return <Badge>Dropped</Badge>;
  return outcome ? <Badge tone="warning">Retrying</Badge> : <Badge>Waiting</Badge>;
}
