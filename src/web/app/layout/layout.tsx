import { ActionIcon, Burger } from '@mantine/core';
import { useDidUpdate, useDisclosure } from '@mantine/hooks';
import { Notifications, notifications } from '@mantine/notifications';
import { IconLock, IconMessageCircle } from '@tabler/icons-react';
import { lazy, type ReactNode, Suspense, useEffect, useRef, useState } from 'react';
import { type Location, Outlet, ScrollRestoration, useLocation } from 'react-router';
import { AlertBell } from '#web/features/alerts/alert-bell.tsx';
import { ProfileCard } from '#web/features/auth/profile-card.tsx';
import { SearchBox } from '#web/features/search/search-box.tsx';
import classes from './layout.module.css';
import { ProgressBar } from './progress-bar.tsx';
import { Sidebar } from './sidebar.tsx';

const AskPanel = lazy(async () => ({ default: (await import('#web/features/ask/ask-panel.tsx')).AskPanel }));
const MenuDrawer = lazy(async () => ({ default: (await import('./menu-drawer.tsx')).MenuDrawer }));

/** Every freshly loaded address has the key 'default', and would open scrolled as far as the last one. */
function scrollKey({ key, pathname, search }: Location): string {
  return key === 'default' ? pathname + search : key;
}

export function Layout(): ReactNode {
  const { pathname, key } = useLocation();
  const [menuOpen, menu] = useDisclosure();
  const content = useRef<HTMLElement>(null);
  const chatButton = useRef<HTMLButtonElement>(null);
  // Undefined until it is first opened. It then stays mounted, and keeps the conversation until sign-out.
  const [askOpen, setAskOpen] = useState<boolean>();

  useDidUpdate(menu.close, [key]);
  // As after a page load, the keyboard and a screen reader start from the new screen.
  useDidUpdate(() => content.current?.focus({ preventScroll: true }), [pathname]);
  // Notices belong to the user who is leaving.
  useEffect(() => () => notifications.clean(), []);

  return (
    <div className={classes.layout}>
      <ProgressBar />
      <a className={classes.skipLink} href="#content">
        Skip to content
      </a>
      <aside className={classes.sidebar} aria-label="Sidebar">
        <Sidebar />
      </aside>
      <Suspense>{menuOpen && <MenuDrawer onClose={menu.close} />}</Suspense>

      <header className={classes.header}>
        <Burger
          className={classes.burger}
          size="sm"
          aria-label="Menu"
          aria-expanded={menuOpen}
          onClick={menu.open}
        />
        <div className={classes.search}>
          <SearchBox />
        </div>
        <AlertBell />
        <ActionIcon
          variant="default"
          size={36}
          aria-label="Chat"
          aria-expanded={askOpen ?? false}
          ref={chatButton}
          onClick={() => setAskOpen(!askOpen)}
        >
          <IconMessageCircle size={18} aria-hidden />
        </ActionIcon>
        <div className={classes.profile}>
          <ProfileCard />
        </div>
      </header>

      <main id="content" ref={content} tabIndex={-1} className={classes.content}>
        <Outlet key={pathname} />
        <Notifications withinPortal={false} containerWidth={400} />
      </main>

      <Suspense>
        {askOpen !== undefined && (
          <AskPanel opened={askOpen} opener={chatButton} onClose={() => setAskOpen(false)} />
        )}
      </Suspense>

      <footer className={classes.footer}>
        <IconLock size={14} aria-hidden />
        <p>
          <strong>Confidential.</strong> Sharing this page without prior permission can lead to legal action.
        </p>
        <span>© 2025</span>
      </footer>
      <ScrollRestoration getKey={scrollKey} />
    </div>
  );
}
