import {
  type Icon,
  IconArrowsExchange,
  IconBell,
  IconEye,
  IconInbox,
  IconListSearch,
  IconLockSquareRounded,
  IconMap2,
  IconNews,
  IconPlaneDeparture,
  IconReport,
  IconSettings,
  IconShieldExclamation,
  IconSpy,
  IconTrash,
  IconWorld,
} from '@tabler/icons-react';
import type { Portal } from '#shared/api/portal.ts';
import { listAddress } from '#shared/articles/addresses.ts';
import { ARTICLE_KINDS, type ArticleKind } from '#shared/articles/kinds.ts';
import { ADVICE, DEFAULT_NEWS, FEED_KINDS, VICTIMS } from '#shared/feeds/kinds.ts';

export interface NavigationEntry {
  label: string;
  to: string;
  /** Another screen that the entry stands for. */
  alsoAt?: string;
  icon: Icon;
  /** For an entry that only some portals have. */
  shownIf?: (portal: Portal) => boolean;
  onlyFor?: 'writers' | 'admins';
  /** Makes the entry a group. `to` is then the common prefix of these addresses. */
  submenu?: { label: string; to: string }[];
}

function articleEntry(kind: ArticleKind, icon: Icon): NavigationEntry {
  const submenu = kind.subSections.map(({ slug, label }) => ({ label, to: listAddress(kind, slug) }));
  return { label: kind.label, to: kind.basePath, icon, submenu };
}

interface NavigationSection {
  heading?: string;
  entries: NavigationEntry[];
}

export const NAVIGATION: NavigationSection[] = [
  { entries: [{ label: 'Home', to: '/', icon: IconMap2 }] },
  {
    heading: 'Analysis',
    entries: [
      articleEntry(ARTICLE_KINDS.advisoryArticles, IconShieldExclamation),
      articleEntry(ARTICLE_KINDS.geoArticles, IconWorld),
      articleEntry(ARTICLE_KINDS.threatActorArticles, IconSpy),
      { label: 'Briefs', to: '/briefs', alsoAt: '/brief', icon: IconReport },
      { label: 'Look Up', to: '/look-up', icon: IconListSearch },
      {
        label: 'Exchange',
        to: '/intake',
        alsoAt: '/indicators',
        icon: IconArrowsExchange,
        onlyFor: 'writers',
      },
      {
        label: 'Trash',
        to: '/trash',
        icon: IconTrash,
        onlyFor: 'writers',
        shownIf: ({ trashDays }) => trashDays > 0,
      },
    ],
  },
  {
    heading: 'Feeds',
    entries: [
      { label: 'Travel Advice', to: FEED_KINDS[ADVICE].path, icon: IconPlaneDeparture },
      { label: 'News', to: FEED_KINDS[DEFAULT_NEWS].path, icon: IconNews },
      { label: 'Latest Ransomware Victims', to: FEED_KINDS[VICTIMS].path, icon: IconLockSquareRounded },
    ],
  },
  {
    heading: 'Exposure',
    entries: [
      { label: 'Desk', to: '/desk', icon: IconInbox, onlyFor: 'writers' },
      { label: 'Alerts', to: '/alerts', icon: IconBell, onlyFor: 'writers' },
      { label: 'Watchlist', to: '/watchlist', icon: IconEye, onlyFor: 'writers' },
    ],
  },
  {
    entries: [
      {
        label: 'Admin',
        to: '/admin',
        icon: IconSettings,
        onlyFor: 'admins',
        submenu: [
          { label: 'Sources', to: '/admin/sources' },
          { label: 'Channels', to: '/admin/channels' },
          { label: 'Users', to: '/admin/users' },
          { label: 'Audit', to: '/admin/audit' },
          { label: 'Moving In', to: '/admin/moving-in' },
          { label: 'Settings', to: '/admin/settings' },
        ],
      },
    ],
  },
];
