import { IconUpload } from '@tabler/icons-react';
import { type ChangeEvent, type ReactNode, useRef } from 'react';
import { BusyButton } from './busy-button.tsx';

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
    // Otherwise picking the same file again, once it is mended, would go unnoticed.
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
