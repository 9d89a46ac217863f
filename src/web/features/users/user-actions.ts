import type { Account, IssuedLink } from '#shared/api/accounts.ts';
import { api } from '#web/lib/api.ts';
import { ADMIN_POWERS } from './wording.ts';

export interface UserAction {
  label: string;
  /** Shown before the admin confirms. */
  consequence: string;
  /** It takes a way of signing in away. */
  destroys?: boolean;
  appliesTo: (account: Account) => boolean;
  run: (id: string) => Promise<IssuedLink> | Promise<void>;
}

export const USER_ACTIONS: UserAction[] = [
  {
    label: 'Make admin',
    consequence: ADMIN_POWERS,
    appliesTo: ({ role }) => role === 'user',
    run: (id) => api.changeUser(id, { role: 'admin' }),
  },
  {
    label: 'Make ordinary user',
    consequence: 'They still read and write articles, and lose the admin screens.',
    appliesTo: ({ role }) => role === 'admin',
    run: (id) => api.changeUser(id, { role: 'user' }),
  },
  {
    label: 'Reset password',
    destroys: true,
    consequence:
      'Their password stops working and their sign-ins end. They choose a new one through a one-time link.',
    appliesTo: ({ disabled }) => !disabled,
    run: api.resetPassword,
  },
  {
    label: 'Reset second factor',
    destroys: true,
    consequence: 'Their app and recovery codes stop working. First make sure that it is really they who ask.',
    appliesTo: ({ secondFactor }) => secondFactor !== 'none',
    run: api.resetSecondFactor,
  },
  {
    label: 'End sign-ins',
    consequence: 'They are signed out of every browser, and may sign in again.',
    appliesTo: ({ signIns }) => signIns > 0,
    run: api.endSignInsOf,
  },
  {
    label: 'Disable',
    destroys: true,
    consequence: 'Their sign-ins and API tokens stop working at once. What they wrote stays.',
    appliesTo: ({ disabled }) => !disabled,
    run: (id) => api.changeUser(id, { disabled: true }),
  },
  {
    label: 'Enable',
    consequence: 'They can sign in again.',
    appliesTo: ({ disabled }) => disabled,
    run: (id) => api.changeUser(id, { disabled: false }),
  },
];
