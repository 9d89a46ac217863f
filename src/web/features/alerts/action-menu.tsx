import { Menu } from '@mantine/core';
import { type ReactElement, type ReactNode, type RefObject, useRef, useState } from 'react';
import { ignoreSecondClick } from '#web/lib/forms/second-click.ts';
import classes from './action-menu.module.css';

interface MenuPage {
  name: string;
  items: ReactNode;
  /** It takes the place of other items. A menu that is only now opened moves the focus by itself. */
  takesFocus?: boolean;
}

export interface MenuState {
  /** Null while it is closed, and `first` while it shows its own items. */
  page: MenuPage | 'first' | null;
  turnTo(page: MenuState['page']): void;
  /** For the button that opens it. */
  opener: RefObject<HTMLButtonElement | null>;
}

export function useMenu(): MenuState {
  const [page, setPage] = useState<MenuState['page']>(null);
  const turnTo: MenuState['turnTo'] = (next) =>
    setPage((now) => (now && next && next !== 'first' ? { ...next, takesFocus: true } : next));
  return { page, turnTo, opener: useRef<HTMLButtonElement>(null) };
}

function focusFirstItem(items: HTMLElement | null): void {
  items?.querySelector<HTMLElement>('[role=menuitem]')?.focus({ preventScroll: true });
}

interface ActionMenuProps {
  menu: MenuState;
  button: ReactElement;
  children: ReactNode;
}

/** A further choice takes the place of the items, because a phone has no room for a menu beside a menu. */
export function ActionMenu({ menu: { page, turnTo, opener }, button, children }: ActionMenuProps): ReactNode {
  const further = page === 'first' ? null : page;
  const focusOpener = (): void => opener.current?.focus({ preventScroll: true });

  function toggle(opens: boolean): void {
    // Where there is little room it opens over its button, and a double tap would choose an item.
    if (opens) ignoreSecondClick();
    turnTo(opens ? 'first' : null);
  }

  return (
    <Menu
      position="bottom-end"
      shadow="md"
      zIndex={150}
      classNames={classes}
      portalProps={{ target: '#content' }}
      middlewares={{ flip: true, shift: { crossAxis: true, padding: 8 } }}
      transitionProps={{ duration: 0 }}
      // The menu would return the focus on a timer, by when a dialog or the next card may have it.
      returnFocus={false}
      withInitialFocusPlaceholder={false}
      opened={page !== null}
      onChange={toggle}
    >
      <Menu.Target>{button}</Menu.Target>
      <Menu.Dropdown onClickCapture={focusOpener}>
        <div key={further?.name} ref={further?.takesFocus ? focusFirstItem : undefined}>
          {further?.items ?? children}
        </div>
      </Menu.Dropdown>
    </Menu>
  );
}
