import { Drawer } from '@mantine/core';
import type { ReactNode } from 'react';
import { useReturnFocus } from '#web/ui/dialog.tsx';
import classes from './layout.module.css';
import { Sidebar } from './sidebar.tsx';

/** The sidebar of a narrow screen. Open for as long as it is mounted. */
export function MenuDrawer({ onClose }: { onClose: () => void }): ReactNode {
  useReturnFocus();
  return (
    <Drawer.Root opened onClose={onClose} size={280}>
      <Drawer.Overlay />
      <Drawer.Content aria-label="Menu">
        <Drawer.CloseButton className={classes.closeMenu} aria-label="Close menu" />
        <Sidebar />
      </Drawer.Content>
    </Drawer.Root>
  );
}
