import { ActionIcon, Burger, CloseButton } from '@mantine/core';
import { useDidUpdate, useDisclosure } from '@mantine/hooks';
import { Notifications, notifications } from '@mantine/notifications';
import { IconLock, IconMessageCircle } from '@tabler/icons-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { type Location, Outlet, ScrollRestoration, useLocation } from 'react-router';
import { AlertBell } from '#web/features/alerts/alert-bell.tsx';
import { ProfileCard } from '#web/features/auth/profile-card.tsx';
import { SearchBox } from '#web/features/search/search-box.tsx';
import { lazyPart } from '#web/ui/lazy-part.tsx';
import classes from './layout.module.css';
import { ProgressBar } from './progress-bar.tsx';
import { Sidebar } from './sidebar.tsx';
import { useDownloads } from './use-downloads.ts';

interface FailedPanelProps {
  name: string;
  onClose: () => void;
  children: ReactNode;
}

/** Not a dialog, so that a form behind it can still be filled in. */
function FailedPanel({ name, onClose, children }: FailedPanelProps): ReactNode {
  return (
    <aside aria-label={name} className={classes.failedPanel}>
      <CloseButton aria-label={`Close ${name}`} pos="absolute" top={6} right={6} onClick={onClose} />
      {children}
    </aside>
  );
}

const AskPanel = lazyPart(async () => (await import('#web/features/ask/ask-panel.tsx')).AskPanel, {
  name: 'The chat panel',
  frame: (failure, { opened, onClose }) =>
    opened && (
      <FailedPanel name="Ask" onClose={onClose}>
        {failure}
      </FailedPanel>
    ),
});
const MenuDrawer = lazyPart(async () => (await import('./menu-drawer.tsx')).MenuDrawer, {
  name: 'The menu',
  frame: (failure, { onClose }) => (
    <FailedPanel name="Menu" onClose={onClose}>
      {failure}
    </FailedPanel>
  ),
});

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

  useDownloads();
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
      {menuOpen && <MenuDrawer onClose={menu.close} />}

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

      {askOpen !== undefined && (
        <AskPanel opened={askOpen} opener={chatButton} onClose={() => setAskOpen(false)} />
      )}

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
