import { Button, type ButtonProps, type ElementProps, Loader } from '@mantine/core';
import { IconArrowUpRight, IconDownload, IconUpload } from '@tabler/icons-react';
import { type ChangeEvent, type ComponentProps, type ReactNode, useRef } from 'react';
import { Link } from 'react-router';
import { webLink } from '#shared/web-link.ts';
import type { Action } from '#web/lib/forms/use-action.ts';
import classes from './buttons.module.css';

/** A secondary action in a row, a toolbar or a message. */
export function SmallButton(
  button: ButtonProps & Omit<ComponentProps<'button'>, keyof ButtonProps>,
): ReactNode {
  return <Button variant="default" size="xs" {...button} />;
}

interface BusyButtonProps extends ButtonProps, ElementProps<'button', keyof ButtonProps> {
  busy: boolean;
}

/** Ignores presses while its work goes on. Mantine's `loading` disables the button, which drops the keyboard's focus. */
export function BusyButton({ busy, leftSection, onClick, ...button }: BusyButtonProps): ReactNode {
  return (
    <Button
      {...button}
      aria-disabled={busy}
      leftSection={busy ? <Loader size={14} color="currentColor" aria-hidden /> : leftSection}
      onClick={busy ? (event) => event.preventDefault() : onClick}
    />
  );
}

interface PickFileButtonProps {
  busy: boolean;
  variant?: 'default' | 'filled';
  size?: 'xs';
  'aria-label'?: string;
  onPick: (file: File) => void;
  children: ReactNode;
}

export function PickFileButton({ onPick, ...button }: PickFileButtonProps): ReactNode {
  const input = useRef<HTMLInputElement>(null);

  function pick({ target }: ChangeEvent<HTMLInputElement>): void {
    const file = target.files?.[0];
    if (file) onPick(file);
    // Otherwise picking the same file again, after correcting it, would fire no event.
    target.value = '';
  }

  return (
    <>
      <BusyButton
        variant="default"
        leftSection={<IconUpload size={14} aria-hidden />}
        onClick={() => input.current?.click()}
        {...button}
      />
      <input ref={input} type="file" hidden onChange={pick} />
    </>
  );
}

export function ExportCsvButton({ address }: { address: string }): ReactNode {
  return (
    <Button
      component="a"
      href={address}
      download
      variant="default"
      size="xs"
      leftSection={<IconDownload size={14} aria-hidden />}
    >
      Export CSV
    </Button>
  );
}

export function RowButton({ to, children }: { to: string; children: ReactNode }): ReactNode {
  return (
    <Link to={to} className={classes.button}>
      {children}
    </Link>
  );
}

/** Offers the first of the addresses that is safe to follow. */
export function OpenButton({ addresses }: { addresses: unknown[] }): ReactNode {
  const link = addresses.map(webLink).find(Boolean);
  if (!link) return 'No Link';
  return (
    <a href={link} target="_blank" rel="noopener noreferrer" className={classes.button}>
      Open
      <IconArrowUpRight size={13} aria-hidden />
    </a>
  );
}

interface ActionButtonProps extends Omit<BusyButtonProps, 'busy' | 'onClick'> {
  action: Pick<Action, 'isPending' | 'mutate'>;
}

export function ActionButton({ action, ...button }: ActionButtonProps): ReactNode {
  return <BusyButton {...button} busy={action.isPending} onClick={() => action.mutate()} />;
}
