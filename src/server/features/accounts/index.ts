export { addUser, changeAccounts, resetSecondFactor, setDisabled, setPassword } from './accounts.ts';
export { sessionCookie } from './cookies.ts';
export { encodeFirebasePassword, type FirebaseHashParameters } from './firebase-password.ts';
export { prepareFirstAdmin } from './first-admin.ts';
export {
  type ImportedAccount,
  importAccount,
  importPasswordAgain,
  promoteImportedAccount,
} from './imported-accounts.ts';
export { installAuth } from './install-auth.ts';
export { removeExpiredSessions } from './session-store.ts';
export { unlinkSingleSignOn } from './sso/unlink.ts';
export { isOpenToTokens } from './tokens/token-policy.ts';
export { listUsers } from './user-store.ts';
export { usersCollection } from './users-collection.ts';
