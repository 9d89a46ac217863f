import type { Portal } from '#server/platform/portal.ts';
import type { Step } from '#shared/api/escalation.ts';
import { listUsers } from '../accounts/index.ts';
import { addChain } from '../delivery/index.ts';

/** The admin is the duty manager, and the analyst looks after software and suppliers. Each stands in for the other. */
export async function addExampleChains(portal: Portal): Promise<void> {
  const writers = (await listUsers(portal.db)).filter(({ role }) => role !== 'reader');
  const stepsOf = (first: 'admin' | 'user', afterMinutes: number): Step[] =>
    writers
      .toSorted((one, other) => Number(other.role === first) - Number(one.role === first))
      .map(({ id }) => ({ kind: 'person', id, afterMinutes }));
  if (writers.length === 0) return;

  await addChain(
    portal,
    { name: 'Danger to people (example)', watchKinds: ['sites', 'trips'], steps: stepsOf('admin', 15) },
    'example-people',
  );
  await addChain(
    portal,
    {
      name: 'Software and suppliers (example)',
      watchKinds: ['suppliers', 'products'],
      steps: stepsOf('user', 60),
    },
    'example-software',
  );
}
