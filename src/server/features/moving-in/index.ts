export { importFirebaseUsers } from './accounts/import-firebase-users.ts';
export { importFirestore } from './firestore/import-firestore.ts';
export { addMovingInRoutes } from './routes.ts';
