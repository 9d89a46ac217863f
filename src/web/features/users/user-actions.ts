import type { Account, IssuedLink } from '#shared/api/accounts.ts';
import { api } from '#web/lib/api.ts';
import { ADMIN_POWERS } from './wording.ts';

export interface UserAction {
  label: string;
  /** Shown before the admin confirms. */
  consequence: string;
  /** It takes a way of signing in away. */
  destroys?: boolean;
  /** One's own is changed on the account page, which asks for the present one. */
  notOwn?: boolean;
  appliesTo: (account: Account) => boolean;
  run: (id: string, key: string) => Promise<IssuedLink> | Promise<void>;
}

const LINKS_END = 'Invitations and password reset links that they issued stop working.';

export const USER_ACTIONS: UserAction[] = [
  {
    label: 'Make admin',
    consequence: ADMIN_POWERS,
    appliesTo: ({ role }) => role === 'user',
    run: (id) => api.changeUser(id, { role: 'admin' }),
  },
  {
    label: 'Make ordinary user',
    consequence: `They still read and write articles, and lose the admin screens. Their API tokens then only read, up to TLP:GREEN. ${LINKS_END}`,
    appliesTo: ({ role }) => role === 'admin',
    run: (id) => api.changeUser(id, { role: 'user' }),
  },
  {
    label: 'Reset password',
    notOwn: true,
    destroys: true,
    consequence:
      'Their password stops working and their sign-ins end. They choose a new one through a one-time link.',
    appliesTo: ({ disabled }) => !disabled,
    run: api.resetPassword,
  },
  {
    label: 'Reset second factor',
    notOwn: true,
    destroys: true,
    consequence: 'Their app and recovery codes stop working. First make sure that it is really they who ask.',
    appliesTo: ({ secondFactor }) => secondFactor !== 'none',
    run: api.resetSecondFactor,
  },
  {
    label: 'Unlink single sign-on',
    destroys: true,
    consequence:
      'Their sign-ins end. Whoever next signs in with this address at the identity provider gets the account.',
    appliesTo: ({ isLinked }) => isLinked,
    run: api.unlinkSingleSignOn,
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
    consequence: `Their sign-ins and API tokens end at once, for good. ${LINKS_END} What they wrote stays.`,
    appliesTo: ({ disabled }) => !disabled,
    run: (id) => api.changeUser(id, { disabled: true }),
  },
  {
    label: 'Enable',
    consequence: 'They can sign in again. Their API tokens stay ended.',
    appliesTo: ({ disabled }) => disabled,
    run: (id) => api.changeUser(id, { disabled: false }),
  },
];
