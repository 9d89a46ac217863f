import { Drawer } from '@mantine/core';
import { useMediaQuery } from '@mantine/hooks';
import { type ReactNode, type RefObject, useState } from 'react';
import classes from './ask.module.css';
import { ConversationView } from './conversation-view.tsx';
import { useConversation } from './use-conversation.ts';

interface AskPanelProps {
  opened: boolean;
  /** Gets the focus back. */
  opener: RefObject<HTMLElement | null>;
  onClose: () => void;
}

/** A column beside the screen where there is room for both, and otherwise a dialog over it. */
export function AskPanel({ opened, opener, onClose }: AskPanelProps): ReactNode {
  const conversation = useConversation(opened);
  const [typed, setTyped] = useState('');
  const isBeside = useMediaQuery('(width >= 80em)', false, { getInitialValueInEffect: false });
  if (!opened) return null;

  function close(): void {
    onClose();
    opener.current?.focus();
  }

  function uncoverScreen(): void {
    if (!isBeside) close();
  }

  const view = (
    <ConversationView
      conversation={conversation}
      typed={typed}
      onType={setTyped}
      onFollow={uncoverScreen}
      onClose={close}
    />
  );
  if (isBeside) {
    return (
      <aside
        aria-label="Ask"
        tabIndex={-1}
        className={`${classes.panel} ${classes.beside}`}
        onKeyDown={({ key }) => key === 'Escape' && close()}
      >
        {view}
      </aside>
    );
  }
  return (
    <Drawer.Root opened onClose={close} position="right" size={420} returnFocus={false}>
      <Drawer.Overlay />
      <Drawer.Content aria-label="Ask">
        <div className={classes.panel}>{view}</div>
      </Drawer.Content>
    </Drawer.Root>
  );
}
