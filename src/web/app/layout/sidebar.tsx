import { useComputedColorScheme, useMantineColorScheme } from '@mantine/core';
import { useDidUpdate } from '@mantine/hooks';
import { IconChevronRight, IconMoon, IconSun } from '@tabler/icons-react';
import { type ReactNode, useEffect, useId, useRef, useState } from 'react';
import { NavLink, useLocation, useMatch } from 'react-router';
import { useIsAdmin, useMayWrite, usePortal, useProductName } from '#web/lib/session.ts';
import { Logo } from '#web/ui/lone-card.tsx';
import { NAVIGATION, type NavigationEntry } from './navigation.ts';
import classes from './sidebar.module.css';

const THEMES = [
  { scheme: 'light', label: 'Light', icon: IconSun },
  { scheme: 'dark', label: 'Dark', icon: IconMoon },
] as const;

function ThemeToggle(): ReactNode {
  const { setColorScheme } = useMantineColorScheme();
  const current = useComputedColorScheme('light', { getInitialValueInEffect: false });

  return (
    <fieldset className={classes.toggle} aria-label="Theme">
      {THEMES.map((theme) => (
        <button
          key={theme.scheme}
          type="button"
          aria-pressed={theme.scheme === current}
          onClick={() => setColorScheme(theme.scheme)}
        >
          <theme.icon size={14} aria-hidden />
          {theme.label}
        </button>
      ))}
    </fieldset>
  );
}

function EntryLink({ entry }: { entry: NavigationEntry }): ReactNode {
  const isAtOther = useLocation().pathname === entry.alsoAt;
  return (
    <NavLink to={entry.to} className={classes.entry} data-current={isAtOther || undefined}>
      <entry.icon size={18} stroke={1.75} aria-hidden />
      {entry.label}
    </NavLink>
  );
}

function EntryGroup({ entry }: { entry: NavigationEntry }): ReactNode {
  const submenuId = useId();
  const isCurrent = useMatch(`${entry.to}/*`) !== null;
  const [open, setOpen] = useState(isCurrent);
  useDidUpdate(() => {
    if (isCurrent) setOpen(true);
  }, [isCurrent]);
  // The last group opens below the edge of a laptop's screen.
  const group = useRef<HTMLDivElement>(null);
  useEffect(() => {
    // Not `scrollIntoView`, which would also move the place from which Tab starts, past "Skip to content".
    const list = group.current?.closest('nav');
    if (!open || !group.current || !list) return;
    const hidden = group.current.getBoundingClientRect().bottom - list.getBoundingClientRect().bottom;
    if (hidden > 0) list.scrollBy(0, Math.ceil(hidden));
  }, [open]);

  return (
    <div ref={group}>
      <button
        type="button"
        className={classes.entry}
        aria-expanded={open}
        aria-controls={submenuId}
        onClick={() => setOpen(!open)}
      >
        <entry.icon size={18} stroke={1.75} aria-hidden />
        {entry.label}
        <IconChevronRight size={16} className={classes.chevron} aria-hidden />
      </button>
      <ul id={submenuId} className={classes.submenu} hidden={!open}>
        {entry.submenu?.map(({ label, to }) => (
          <li key={to}>
            <NavLink to={to} className={classes.entry}>
              {label}
            </NavLink>
          </li>
        ))}
      </ul>
    </div>
  );
}

export function Sidebar(): ReactNode {
  const productName = useProductName();
  const isOneOf = { admins: useIsAdmin(), writers: useMayWrite() };
  const portal = usePortal().data;
  const isShown = ({ shownIf, onlyFor }: NavigationEntry): boolean =>
    (!onlyFor || isOneOf[onlyFor]) && (!shownIf || (portal !== undefined && shownIf(portal)));
  const sections = NAVIGATION.filter(({ entries }) => entries.some(isShown));
  return (
    <div className={classes.sidebar}>
      <div className={classes.brand}>
        <Logo size={32} />
        <div>
          <strong>{productName}</strong>
          <small>Security intelligence</small>
        </div>
      </div>
      <nav className={classes.navigation} aria-label="Main">
        {sections.map(({ heading, entries }) => (
          <div key={entries[0]?.to} className={classes.section}>
            {heading && <p className={classes.heading}>{heading}</p>}
            <ul>
              {entries.filter(isShown).map((entry) => (
                <li key={entry.to}>
                  {entry.submenu?.length ? <EntryGroup entry={entry} /> : <EntryLink entry={entry} />}
                </li>
              ))}
            </ul>
          </div>
        ))}
      </nav>
      <ThemeToggle />
    </div>
  );
}
