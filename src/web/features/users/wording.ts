import type { Role } from '#shared/api/session.ts';

export const ROLE_LABELS: Record<Role, string> = { user: 'User', admin: 'Admin' };
export const ADMIN_POWERS = 'Admins manage users, sources, channels and settings, and read the audit record.';
